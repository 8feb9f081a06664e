import { groupBy } from '../base/group-by.js';
import { nearMatches } from '../base/nearest.js';
import { remember } from '../base/remember.js';
import type { HeldName, NameClaim } from '../claims/names/model.js';
import { clientOf, prefixOf, withoutClient, type NameIndex } from '../claims/names/name-index.js';
import type { Verdict } from '../verdicts/model.js';
import type { Pooled } from '../weigh/pool.js';
import type { Evidence, Rule } from './rule.js';
import { readme } from './support/examples.js';
import { distinctNames, subjectsNamed } from './support/name-claims.js';
import { slipTarget } from './support/slips.js';
import { driftAt, listOf, tellFate, uncheckedAt, verifiedAt } from './support/verdicts.js';
import { judgeDescriptions, judgeToolReferences } from './surface/tool-references.js';

export const unknownName: Rule = {
  id: 'unknown-name',
  severity: 'error',
  summary: 'The docs name a pack or a pipeline that does not exist.',
  explanation: `An agent that reads the name will call it, and the call will fail.

A name is checked in a list of tools and in an example call. In prose it is checked where it has the registry's own
shape, stands among true names, or is called a tool.

A client's spelling, with a server prefix and other separators, resolves to its pack. Dropping a prefix is shorthand
where the full name is documented too. Unchecked: a name that is said to be removed or planned, a word that the code uses
for something else, and the names under \`allow\` in the config. With \`--since\`, every mention of a former name is an error.`,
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
    yield* judgeToolReferences(this, evidence);
    const { names, former, truth, config, wholeProject, pool, once } = evidence;
    const claims = distinctNames(evidence);
    const namedInFull = pool('named', subjectsNamed(claims));
    const isAllowed = once('allowed', () => allowMatcher(config.allow));
    const isTrue = ({ token, resolution }: NameClaim): boolean =>
      resolution?.spelling === 'shorthand'
        ? names.withShorthand(token.text).some((subject) => namedInFull.has(subject.name))
        : resolution !== undefined;
    const report = reporter(claims, evidence);
    for (const claim of claims) {
      const { token, role, resolution, mayBePipeline } = claim;
      const skip = (reason: string): Verdict => uncheckedAt(this, token, reason, claim);
      if (role === 'prompt') continue;
      if (isAllowed(token.text) && !isTrue(claim)) yield skip('the config allows it as a run-time name');
      else if (former?.name(token.text)) yield report(claim);
      else if (isTrue(claim)) yield verifiedAt(this, token, claim);
      else if (resolution && !wholeProject) yield skip('the full name may be documented in another file');
      else if (mayBePipeline && truth.catalog.pipelinesUnknown) yield skip('the catalog does not know its pipelines');
      else yield report(claim);
    }
  },
  judgeProject(evidence) {
    return judgeDescriptions(this, evidence);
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
function isAnotherServers(written: string, ownClients: Pooled, names: NameIndex): boolean {
  const client = clientOf(written);
  if (client === undefined || ownClients.has(client)) return false;
  const [first] = withoutClient(written).split(/[._-]/);
  return [...'._-'].every((separator) => names.withPrefix(first! + separator).length === 0);
}

/** Slips first; then a name that differs by a word at the front. */
function nearestTo(name: string, all: readonly string[]): string | undefined {
  const endsLike = (long: string, short: string): boolean =>
    long.endsWith(short) && /[._-]/.test(long.at(-short.length - 1) ?? '');
  return nearMatches(name, all)[0] ?? all.findLast((other) => endsLike(name, other) || endsLike(other, name));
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

function reporter(claims: readonly NameClaim[], evidence: Evidence): (claim: NameClaim) => Verdict {
  const {
    names,
    style,
    former,
    truth: { catalog },
    pool,
    once,
  } = evidence;
  const all = once('names', () => names.subjects.map((subject) => subject.name));
  const ownClients = pool(
    'clients',
    claims.flatMap(({ token, resolution }) => (resolution && clientOf(token.text)) ?? []),
  );
  const otherSubjects = pool('other subjects', [
    ...claims.filter(({ role }) => role === 'prompt').map(({ token }) => token.text),
    ...[...(catalog.prompts ?? []), ...(catalog.resources ?? [])].map(({ name }) => name),
  ]);
  const entries = groupBy(
    claims.filter(({ role }) => role === 'entry'),
    ({ token, resolution }) => resolution?.subject.name ?? withoutClient(token.text),
  );
  const pagesOf = (name: string): Set<string> => new Set(entries.get(name)?.map(({ token }) => token.span.file));
  const suggest = once('nearest names', () => remember((name) => nearestTo(name, all)));
  const mend = remember((name) => {
    const target = catalog.unresolved.length === 0 ? slipTarget(name, all) : undefined;
    // Two entries on one page are two tools, however alike their names.
    const own = pagesOf(name);
    return target && ![...pagesOf(target)].some((page) => own.has(page)) ? target : undefined;
  });

  return (claim) => {
    const { token, form } = claim;
    const name = withoutClient(token.text);
    const fate = former?.name(token.text);
    // A tool that was merged into another may live on as a value of that one's input.
    const wasInCatalog = fate !== undefined && (form !== 'look-alike' || !style.isSchemaTerm(name));
    const held: HeldName = {
      ...claim,
      wasInCatalog,
      successor: fate?.successor,
      isOtherSubject: otherSubjects.has(token.text),
      isOfOtherClient: !fate && isAnotherServers(token.text, ownClients, names),
    };
    const { kind, sentence } = alternativesTo(name, names);
    const nearest = fate ? fate.successor : suggest(name);
    const right = fate ? (fate.isRename ? fate.successor : undefined) : mend(name);
    return driftAt(unknownName, token, {
      claim: held,
      subject: name,
      message: fate
        ? `There is no ${fate.subject.kind} "${name}" any more.${tellFate(fate)}`
        : `There is no ${kind} "${name}".${nearest ? ` Did you mean "${nearest}"?` : ''} ${sentence}`,
      definedAt: nearest === undefined ? undefined : names.resolve(nearest)?.subject.source,
      fix: right && spellLike(token.text, right),
    });
  };
}
