import { LIMITS } from '../../src/base/limits.js';
import { RULE_IDS } from '../../src/verdicts/model.js';
import type { HealthView } from './model.js';
import type { WholeSite } from './site.js';

export function healthView({ result, sites }: WholeSite): HealthView {
  const { sourceLink } = sites[0]!;
  return {
    rules: RULE_IDS.flatMap((rule) => (result.byRule[rule] ? [{ rule, ...result.byRule[rule] }] : [])),
    recipes: sites.flatMap(({ recipes, map }) =>
      recipes.map(({ recipe, status, reason }) => ({
        label: recipe.title,
        to: map.recipeUrl(recipe.slug),
        status,
        reason,
      })),
    ),
    findings: result.findings
      .slice(0, LIMITS.shownClaims)
      .map((finding) => ({ place: sourceLink(finding), rule: finding.rule, text: finding.message })),
    unchecked: result.unchecked
      .slice(0, LIMITS.shownClaims)
      .map((claim) => ({ place: sourceLink(claim), rule: claim.rule, token: claim.token, text: claim.reason })),
  };
}
