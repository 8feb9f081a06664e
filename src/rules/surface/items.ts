// Holds the names of variables, flags, prompts and resources against one list of the catalog.
import { foldName, nearMatches } from '../../base/nearest.js';
import { keyOf, NOUNS, type SurfaceItem, type SurfaceKind } from '../../catalog/surface.js';
import type { Token } from '../../claims/document/passage.js';
import type { HeldItem, ItemClaim } from '../../claims/surface/model.js';
import type { Verdict } from '../../verdicts/model.js';
import type { RuleDefinition } from '../definition.js';
import type { Evidence } from '../rule.js';
import { driftAt, listOf, placeOf, uncheckedAt, verifiedAt } from '../support/verdicts.js';
import { ruleAt, sceneOf, sureLaunches } from './scene.js';

export interface ItemRule<Item extends SurfaceItem> {
  rule: RuleDefinition;
  list: SurfaceKind;
  /** As in "The server reads no variable". */
  verb: string;
  find(name: string): Item | undefined;
  /** Whether a word that is not found stands for names, or is too plain to be taken for one. */
  isNoName?(claim: ItemClaim): boolean;
  /** Whether a name that is not found is of the server's own sort. */
  isKin(name: string): boolean;
  usedIn(name: string): string | undefined;
  /** Why a name that is not found may still be right. */
  whyUnknown?(name: string): string | undefined;
  libraryOf?(name: string): string | undefined;
  /** What else the claim says of an item that is there. */
  judgeFound?(claim: ItemClaim, item: Item): Iterable<Verdict>;
}

function isAWordAway(name: string, other: string): boolean {
  const [words, others] = [name.split('_'), other.split('_')];
  const shared = words.filter((word) => others.includes(word)).length;
  return shared >= 2 && Math.max(words.length, others.length) - shared <= 1;
}

/** What the launches of this server give it comes first. What those of other programs give them is left out. */
function claimsOf(list: SurfaceKind, evidence: Evidence): ItemClaim[] {
  const [scene, kind] = [sceneOf(evidence), NOUNS[list]];
  const tokensIn = (launch: Record<'env' | 'flags', Token[]>): Token[] =>
    list === 'env' || list === 'flags' ? launch[list] : [];
  const given = sureLaunches(scene)
    .map(tokensIn)
    .flatMap((tokens) => {
      const peers = tokens.map(({ text }) => text);
      return tokens.map((token): ItemClaim => ({ kind, token, form: 'launch', isLabelled: true, peers }));
    });
  const taken = new Set(scene.foreign.flatMap(tokensIn).map(placeOf));
  return [...given, ...evidence.claims(kind)].filter(
    ({ token }) => !taken.has(placeOf(token)) && taken.add(placeOf(token)),
  );
}

export function* judgeItems<Item extends SurfaceItem>(evidence: Evidence, how: ItemRule<Item>): Iterable<Verdict> {
  const { catalog, recall, repository } = sceneOf(evidence);
  const [items, noun] = [catalog[how.list], NOUNS[how.list]];
  // On a page that several servers share, a name may stand twice.
  const names = evidence.once(`names of ${how.list}`, () => [...new Set(items?.map(keyOf))]);
  const gap = catalog.gaps?.find(({ kind }) => kind === how.list);
  const claims = claimsOf(how.list, evidence);
  const launchedWith = evidence.pool(
    `launched with ${how.list}`,
    claims.flatMap(({ form, token }) => (form === 'launch' ? token.text : [])),
  );

  for (const claim of claims) {
    const { token, peers, isLabelled } = claim;
    const [rule, name, item] = [ruleAt(token, how.rule), token.text, how.find(token.text)];
    if (item) {
      yield* [verifiedAt(rule, token, claim), ...(how.judgeFound?.(claim, item) ?? [])];
      continue;
    }
    const past = recall([noun], name);
    if (!past.wasInCatalog && how.isNoName?.(claim)) continue;
    const truePeers = peers.filter((peer) => how.find(peer)).length;
    const [isKin, isLaunchedWith] = [how.isKin(name), launchedWith.has(name)];
    // Capitals, or a dash, do not by themselves make a word a claim.
    if (!(
      isLabelled ||
      isKin ||
      isLaunchedWith ||
      past.wasInCatalog ||
      (truePeers > 0 && (claim.form !== 'prose' || name.startsWith('--')))
    ))
      continue;
    const reason = !items
      ? `the catalog does not know its ${noun}s`
      : (how.whyUnknown?.(name) ?? (gap && `at ${gap.file}:${gap.line}, ${gap.reason}`));
    if (reason) {
      yield uncheckedAt(rule, token, reason, claim);
      continue;
    }
    const held: HeldItem = {
      ...claim,
      ...past,
      truePeers,
      isKin,
      isLaunchedWith,
      standsIn: names.some((other) => !peers.includes(other) && isAWordAway(name, other)),
      library: () => how.libraryOf?.(name),
      spawnsIn: () => repository.spawning(),
      usedIn: () => how.usedIn(name),
    };
    const [nearest, ...others] = nearMatches(name, names);
    const meant = past.successor ?? nearest;
    const rest = names.length > 0 ? `Its ${noun}s: ${listOf(names)}.` : 'It has none.';
    yield driftAt(rule, token, {
      claim: held,
      subject: name,
      message: `The server ${how.verb} no ${noun} "${name}".${meant ? ` Did you mean "${meant}"?` : ''} ${rest}`,
      definedAt: (meant && how.find(meant)?.source) || undefined,
      // Names of settings differ by a letter or two on purpose, so only another spelling of the same letters is mended.
      fix:
        past.successor ??
        (nearest && others.length === 0 && foldName(nearest) === foldName(name) && !peers.includes(nearest)
          ? nearest
          : undefined),
    });
  }
}
