import { nearMatches } from '../base/nearest.js';
import { remember } from '../claims/language/remember.js';
import type { NameClaim } from '../claims/names/model.js';
import { clientOf, prefixOf, withoutClient, type NameIndex } from '../claims/names/name-index.js';
import { verified, type Verdict } from '../verdicts/model.js';
import type { Evidence, Rule } from './rule.js';
import { readme } from './support/examples.js';
import { distinctNames, subjectsNamed } from './support/name-claims.js';
import { driftAt, listOf, uncheckedAt } from './support/verdicts.js';

export const unknownName: Rule = {
  id: 'unknown-name',
  severity: 'error',
  summary: 'The docs name a pack or a pipeline that does not exist.',
  explanation: `An agent that reads the name will call it, and the call will fail.

A name is checked in a list of tools and in an example call. In prose it is checked where it has the registry's own
shape, stands among true names, or is called a tool.

A client's spelling, with a server prefix and other separators, resolves to its pack. Dropping a prefix is shorthand
where the full name is documented too. Left alone: names that are said to be removed or planned, file and host names,
placeholders, and the names under \`allow\` in the config.`,
  examples: [
    readme(
      'A slip in a sentence',
      ['Call `kiln.fires` when the shelf is full.'],
      'There is no pack "kiln.fires". Did you mean "kiln.fire"? The kiln.* packs: kiln.cool, kiln.fire.',
    ),
    readme(
      'A list that outlived a pack',
      ['## Packs', '', '- `clay.mix`: mixes clay', '- `wheel.spin`: throws a mug'],
      'There is no pack "wheel.spin". The packs: clay.mix, glaze.apply, kiln.cool, kiln.fire, shelf.list.',
    ),
    readme("A client's spelling", ['Your agent sees it as `studio__kiln-fire` or `mcp__studio__kiln_fire`.']),
    readme('Absent on purpose', ['`kiln.fire` replaces `kiln.bake`. Its settings are in `kiln.yaml`.']),
    { ...readme('A name that exists only at run time', ['Call `kiln.raku` next.']), config: { allow: ['kiln.*'] } },
  ],
  *judge(evidence) {
    const claims = distinctNames(evidence);
    const namedInFull = subjectsNamed(claims);
    const ownClients = new Set(claims.flatMap(({ token, resolution }) => (resolution && clientOf(token.text)) ?? []));
    const isAllowed = allowMatcher(evidence.config.allow);
    const isTrue = ({ token, resolution }: NameClaim): boolean =>
      resolution?.spelling === 'shorthand'
        ? evidence.names.withShorthand(token.text).some((subject) => namedInFull.has(subject))
        : resolution !== undefined;
    const suggest = remember((name) => suggestionFor(name, evidence.names));
    for (const claim of claims) {
      const { text } = claim.token;
      if (isTrue(claim)) yield verified(this.id);
      else if (isAllowed(text)) yield uncheckedAt(this, claim.token, 'the config allows it as a run-time name');
      else if (!isAnotherServers(text, ownClients, evidence.names)) yield judgeUnknown(claim, evidence, suggest);
    }
  },
};

/** A client may change the separators of an allowed name too. */
function allowMatcher(patterns: readonly string[]): (name: string) => boolean {
  const fold = (name: string): string => name.replace(/[._-]/g, '_');
  const sourceOf = (pattern: string): string =>
    fold(pattern).replace(/\W/g, (sign) => (sign === '*' ? '.*' : `\\${sign}`));
  const allowed = patterns.map((pattern) => new RegExp(`^${sourceOf(pattern)}$`));
  return (name) => allowed.some((pattern) => pattern.test(fold(name)) || pattern.test(fold(withoutClient(name))));
}

/** Behind a prefix that no true name has in the docs, only a name that starts as ours do is taken for ours. */
function isAnotherServers(written: string, ownClients: ReadonlySet<string>, names: NameIndex): boolean {
  const client = clientOf(written);
  if (client === undefined || ownClients.has(client)) return false;
  const [first] = withoutClient(written).split(/[._-]/);
  return [...'._-'].every((separator) => names.withPrefix(first! + separator).length === 0);
}

interface Suggestion {
  nearest?: string;
  isOnlySlip: boolean;
}

/** Slips first; then a name that differs by a word at the front, which is no safe fix. */
function suggestionFor(name: string, { subjects }: NameIndex): Suggestion {
  const all = subjects.map((subject) => subject.name);
  const slips = nearMatches(name, all);
  const endsLike = (long: string, short: string): boolean =>
    long.endsWith(short) && /[._-]/.test(long.at(-short.length - 1) ?? '');
  const nearest = slips[0] ?? all.findLast((other) => endsLike(name, other) || endsLike(other, name));
  return { nearest, isOnlySlip: slips.length === 1 };
}

/** What to offer instead: the names with the same prefix, else all the packs. */
function alternativesTo(name: string, names: NameIndex): { kind: string; sentence: string } {
  const prefix = prefixOf(name) ?? '';
  const kin = names.withPrefix(prefix);
  const kind = kin[0]?.kind ?? (names.subjects.some((subject) => subject.kind === 'pack') ? 'pack' : 'tool');
  const valid = kin.length > 0 ? kin : names.subjects.filter((subject) => subject.kind === kind);
  const title = kin.length > 0 ? `${prefix}* ${kind}s` : `${kind}s`;
  return { kind, sentence: `The ${title}: ${listOf(valid.map((subject) => subject.name))}.` };
}

/** The right name as the wrong one was spelled: behind the same client's prefix, and with its separator. */
function spellLike(written: string, right: string): string {
  const name = withoutClient(written);
  if (name === written) return right;
  const separator = name.includes('.') ? '.' : (/[_-]/.exec(name)?.[0] ?? '_');
  return written.slice(0, -name.length) + right.replaceAll('.', separator);
}

function judgeUnknown(
  claim: NameClaim,
  { names, truth, wholeProject }: Evidence,
  suggest: (name: string) => Suggestion,
): Verdict {
  const { token, resolution, isQuoted, mayBePipeline } = claim;
  if (resolution && !wholeProject) {
    return uncheckedAt(unknownName, token, 'the full name may be documented in another file');
  }
  if (mayBePipeline && truth.catalog.pipelinesUnknown) {
    return uncheckedAt(unknownName, token, 'the catalog does not know its pipelines');
  }
  const name = withoutClient(token.text);
  const { kind, sentence } = alternativesTo(name, names);
  const { nearest, isOnlySlip } = suggest(name);
  const suggestion = nearest === undefined ? '' : ` Did you mean "${nearest}"?`;
  return driftAt(unknownName, token, {
    subject: name,
    message: `There is no ${kind} "${name}".${suggestion} ${sentence}`,
    definedAt: nearest === undefined ? undefined : names.resolve(nearest)?.subject.source,
    fix: nearest !== undefined && isOnlySlip && !isQuoted ? spellLike(token.text, nearest) : undefined,
  });
}
