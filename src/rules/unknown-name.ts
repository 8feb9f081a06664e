import { nearMatches } from '../base/nearest.js';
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
    for (const claim of claims) {
      const { token, resolution } = claim;
      const client = clientOf(token.text);
      if (
        resolution &&
        (resolution.spelling !== 'shorthand' ||
          evidence.names.withShorthand(token.text).some((subject) => namedInFull.has(subject)))
      ) {
        yield verified(this.id);
      } else if (isAllowed(token.text)) yield uncheckedAt(this, token, 'the config allows it as a run-time name');
      // Another server's tools have a prefix too.
      else if (client === undefined || ownClients.has(client) || isOursByShape(claim, evidence))
        yield judgeUnknown(claim, evidence);
    }
  },
};

function allowMatcher(patterns: readonly string[]): (name: string) => boolean {
  const fold = (name: string): string => name.replace(/[._-]/g, '_');
  const allowed = patterns.map(
    (pattern) =>
      new RegExp(
        `^${fold(pattern)
          .replace(/[^\w*]/g, '\\$&')
          .replaceAll('*', '.*')}$`,
      ),
  );
  return (name) => allowed.some((pattern) => pattern.test(fold(name)) || pattern.test(fold(withoutClient(name))));
}

/** Behind an unfamiliar client's prefix, only a name that starts as ours do is taken for ours. */
function isOursByShape({ token }: NameClaim, { names }: Evidence): boolean {
  const [first] = withoutClient(token.text).split(/[._-]/);
  return [...'._-'].some((separator) => names.withPrefix(first! + separator).length > 0);
}

/** Slips first; then names that differ by a word at the front, which are no safe fix. */
function suggestionsFor(name: string, names: NameIndex): { slips: string[]; nearest?: string } {
  const all = names.subjects.map((subject) => subject.name);
  const slips = nearMatches(name, all);
  const endsLike = (long: string, short: string): boolean =>
    long.endsWith(short) && /[._-]/.test(long.at(-short.length - 1) ?? '');
  return { slips, nearest: slips[0] ?? all.findLast((other) => endsLike(name, other) || endsLike(other, name)) };
}

function judgeUnknown({ token, resolution, isQuoted }: NameClaim, { names, truth, wholeProject }: Evidence): Verdict {
  if (resolution && !wholeProject)
    return uncheckedAt(unknownName, token, 'the full name may be documented in another file');
  const name = withoutClient(token.text);
  const prefix = prefixOf(name) ?? '';
  const kin = names.withPrefix(prefix);
  const { kind } = kin[0] ?? names.subjects.find((subject) => subject.kind === 'pack') ?? { kind: 'tool' };
  if (
    truth.catalog.pipelinesUnknown &&
    kin.length === 0 &&
    name.includes('.') &&
    !names.subjects.some((subject) => subject.name.includes('.'))
  ) {
    return uncheckedAt(unknownName, token, 'it may be a pipeline, and the catalog does not know its pipelines');
  }
  const { slips, nearest } = suggestionsFor(name, names);
  const valid = (kin.length > 0 ? kin : names.subjects.filter((subject) => subject.kind === kind)).map(
    (subject) => subject.name,
  );
  const suggestion = nearest === undefined ? '' : ` Did you mean "${nearest}"?`;
  const client = token.text.slice(0, -name.length);
  return driftAt(unknownName, token, {
    subject: name,
    message: `There is no ${kind} "${name}".${suggestion} The ${kin.length > 0 ? `${prefix}* ` : ''}${kind}s: ${listOf(valid)}.`,
    definedAt: nearest === undefined ? undefined : names.resolve(nearest)!.subject.source,
    fix:
      slips.length === 1 && !isQuoted
        ? client + (client && !name.includes('.') ? nearest!.replaceAll('.', /[_-]/.exec(name)?.[0] ?? '_') : nearest!)
        : undefined,
  });
}
