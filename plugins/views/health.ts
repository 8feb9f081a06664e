import { LIMITS } from '../../src/base/limits.js';
import { RULE_IDS } from '../../src/verdicts/model.js';
import type { HealthView } from './model.js';
import type { Site } from './site.js';

export function healthView({ result, map, sourceLink }: Site): HealthView {
  return {
    rules: RULE_IDS.flatMap((rule) => (result.byRule[rule] ? [{ rule, ...result.byRule[rule] }] : [])),
    recipes: result.recipes.map(({ recipe, status, reason }) => ({
      label: recipe.title,
      to: map.recipeUrl(recipe.slug),
      status,
      reason,
    })),
    findings: result.findings
      .slice(0, LIMITS.shownClaims)
      .map((finding) => ({ place: sourceLink(finding), rule: finding.rule, text: finding.message })),
    unchecked: result.unchecked
      .slice(0, LIMITS.shownClaims)
      .map((claim) => ({ place: sourceLink(claim), rule: claim.rule, token: claim.token, text: claim.reason })),
  };
}
