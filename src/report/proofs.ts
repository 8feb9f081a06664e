import type { RecipeProof } from '../recipes/model.js';
import { painter, printable, wantsColor } from './terminal.js';

const LABELS = {
  'ran-live': ['green', 'passed '],
  replayed: ['yellow', 'replay '],
  'schemas-only': ['yellow', 'not run'],
  failed: ['red', 'failed '],
} as const;

/** A line for each recipe. Why one failed is left to its finding. */
export function formatProofs(proofs: readonly RecipeProof[], color = wantsColor()): string {
  const paint = painter(color);
  const lines = proofs.map(({ recipe, status, reason }) => {
    const [style, label] = LABELS[status];
    const note = status === 'schemas-only' ? `  Checked against schemas only. ${reason}` : '';
    return `${paint(style, label)}  ${printable(recipe.file + note)}`;
  });
  return lines.join('\n');
}
