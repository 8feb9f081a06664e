// Tools as agents meet them: in a client's allow-list, a skill's grants, and another tool's description.
import { FileError } from '../../base/errors.js';
import { didYouMean, nearMatches } from '../../base/nearest.js';
import { readTextFile } from '../../base/text-file.js';
import type { Catalog, Pack } from '../../catalog/model.js';
import type { Token } from '../../claims/document/passage.js';
import { prefixOf } from '../../claims/names/name-index.js';
import type { Verdict } from '../../verdicts/model.js';
import type { RuleDefinition } from '../definition.js';
import type { Evidence } from '../rule.js';
import { driftAt, tellFate, uncheckedAt, verifiedAt } from '../support/verdicts.js';
import { sceneOf, sureLaunches } from './scene.js';

export function judgeToolName(rule: RuleDefinition, token: Token, { names, former, truth, config }: Evidence): Verdict {
  const name = token.text;
  const fate = former?.name(name);
  const claim = { kind: 'grant', wasInCatalog: fate !== undefined };
  const found = names.resolve(name);
  if (found && found.spelling !== 'shorthand') return verifiedAt(rule, token, claim);
  if (truth.catalog.unresolved.length > 0 || config.allow.length > 0)
    return uncheckedAt(rule, token, 'the server has tools that the catalog lacks', claim);
  const all = truth.catalog.packs.map((pack) => pack.name);
  const slips = nearMatches(name, all);
  const message = `There is no tool "${name}".${fate ? tellFate(fate) : didYouMean(name, all)}`;
  const right = fate ? fate.isRename && fate.successor : slips.length === 1 && slips[0];
  return driftAt(rule, token, { claim, subject: name, message, fix: right || undefined });
}

function grantedTools(evidence: Evidence): Token[] {
  const scene = sceneOf(evidence);
  const launches = sureLaunches(scene);
  const grants = evidence.claims('grant');
  const ownServers = evidence.pool('entries', [
    ...launches.flatMap(({ entry }) => entry ?? []),
    ...grants.flatMap(({ server, token }) =>
      /[._-]/.test(token.text) && evidence.names.resolve(token.text)?.spelling === 'exact' ? server : [],
    ),
  ]);
  return [
    ...launches.flatMap(({ tools }) => tools.filter(({ text }) => /^[\w.-]+$/.test(text) && !/^(all|\.+)$/.test(text))),
    ...grants.flatMap(({ server, token }) => (ownServers.has(server) || scene.identity.isKin(server) ? token : [])),
  ];
}

const SENDS_TO =
  /(?:\b([Cc]all|[Uu]se|[Rr]un|[Ss]ee|and|or|from|the) )[`'"]?([a-z][a-z\d]*(?:[_.-][a-z\d]+)+)(?![\w-]|\.\w|[_*=:/])[`'"]?( tool\b)?/dg;

/** Where the word stands in the file of its pack, at or after the pack itself. */
function tokenIn({ source: place }: Pack, word: string, root: string): Token | undefined {
  try {
    const source = place && readTextFile(root, place.file);
    const start = source?.text.indexOf(word, source.lineStart(place!.line)) ?? -1;
    return source && start >= 0 ? { text: word, span: source.span(start, start + word.length) } : undefined;
  } catch (error) {
    if (error instanceof FileError) return undefined;
    throw error;
  }
}

const vocabularyOf = ({ packs, prompts, resources }: Catalog): string =>
  JSON.stringify([packs.map(({ input, output }) => [input, output]), prompts, resources]);

export function* judgeDescriptions(rule: RuleDefinition, evidence: Evidence): Iterable<Verdict> {
  const { names, config, truth } = evidence;
  let vocabulary: string | undefined;
  for (const pack of truth.catalog.packs) {
    for (const [, verb = '', name = '', noun] of pack.description.matchAll(SENDS_TO)) {
      if (names.resolve(name)) continue;
      const kin = names.withPrefix(prefixOf(name) ?? name);
      const isCalled = noun ? name.includes('_') || kin.length > 0 : /^(call|use)$/i.test(verb) && kin.length > 1;
      if (!isCalled || (vocabulary ??= vocabularyOf(truth.catalog)).includes(`"${name}"`)) continue;
      const token = tokenIn(pack, name, config.root);
      if (!token) continue;
      const file = sceneOf(evidence).repository.using(name);
      const verdict = judgeToolName(
        file ? rule : { ...rule, severity: noun || /call/i.test(verb) ? 'error' : 'warning' },
        token,
        evidence,
      );
      yield file ? uncheckedAt(rule, token, `${file} uses this word for something else`) : verdict;
    }
  }
}

export function* judgeToolReferences(rule: RuleDefinition, evidence: Evidence): Iterable<Verdict> {
  // On a page of the docs, a former name is found wherever it stands, and so is reported already.
  const isReported = ({ text, span }: Token): boolean =>
    evidence.former?.name(text) !== undefined &&
    evidence
      .claims('name')
      .some(({ token }) => token.span.line === span.line && token.span.endColumn === span.endColumn);
  for (const token of grantedTools(evidence)) if (!isReported(token)) yield judgeToolName(rule, token, evidence);
}

export function* judgeReadOnly(rule: RuleDefinition, { claims, truth }: Evidence): Iterable<Verdict> {
  for (const claim of claims('read-only')) {
    const { token, pack: name } = claim;
    const { annotations, source } = truth.catalog.packs.find((pack) => pack.name === name) ?? {};
    const isReadOnly = annotations?.readOnlyHint ?? (annotations?.destructiveHint ? false : undefined);
    if (isReadOnly) yield verifiedAt(rule, token, claim);
    else if (isReadOnly === undefined)
      yield uncheckedAt(rule, token, `no annotation says whether ${name} is read-only`, claim);
    else {
      const message = `${name} is not read-only, by its own annotations.`;
      yield driftAt(rule, token, { claim, subject: name, message, definedAt: source ?? undefined });
    }
  }
}
