import type { GroundTruth } from '../catalog/model.js';
import type { Doc } from '../claims/doc.js';
import { readPackClaims, sortByKind, type PackClaim } from '../claims/index.js';
import { createPage, createReadContext } from '../claims/page.js';
import { filesBesideDocs } from '../claims/surface/beside-docs.js';
import { readManifests } from '../claims/surface/manifests.js';
import type { Config } from '../config/load.js';
import type { Verdict } from '../verdicts/model.js';
import { markAsides } from '../weigh/asides.js';
import { weigh } from '../weigh/weigh.js';
import type { RuleDefinition } from './definition.js';
import { RULES } from './index.js';
import type { Evidence, Rule } from './rule.js';
import { namesAbsentField } from './support/held-fields.js';

const hasJudge = (rule: RuleDefinition): rule is Rule => 'judge' in rule;

/** Handlers are then read on their own thread, while this one goes on to the next page. */
function prepareHandlers(claims: readonly PackClaim[], { prepareHandler }: GroundTruth, config: Config): void {
  if (!prepareHandler) return;
  for (const claim of claims) {
    if (claim.kind === 'fields' && namesAbsentField(claim, config)) prepareHandler(claim.subject.name);
  }
}

/** The second half of a check: reads what the docs say about packs, and holds it against the catalog. */
export function judgePacks(docs: readonly Doc[], given: Omit<Evidence, 'names' | 'style' | 'former' | 'claims'>): Verdict[] {
  const { config, truth, earlier } = given;
  const context = createReadContext(config, truth.catalog, earlier);
  const { names, style, former } = context;
  const claims = docs.flatMap((doc) => {
    const page = createPage(doc, context);
    const onPage = markAsides(readPackClaims(page, context), page, names);
    prepareHandlers(onPage, truth, config);
    return onPage;
  });
  const beside = given.wholeProject ? filesBesideDocs(config, docs) : [];
  claims.push(...beside.flatMap((file) => [...readManifests(file)]));
  const evidence = { ...given, names, style, former, claims: sortByKind(claims) };
  const compared = RULES.filter(hasJudge).flatMap((rule) => [...rule.judge(evidence)]);
  return weigh(compared, { config, docs: [...docs, ...beside], catalog: truth.catalog, names });
}
