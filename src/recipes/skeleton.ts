import type { Finding } from '../verdicts/model.js';
import type { RecipeFile } from './read.js';

/** What `recipe new` writes where only the author knows what to say. */
export const PLACEHOLDERS = {
  description: 'Say in one sentence what the reader gets.',
  advice: 'Say here what a reader should know: when to use this, and what can go wrong.',
};

/** An error where both placeholders still stand, and a warning where one does. */
export function judgeSkeleton({ recipe, locate, locateInBody }: RecipeFile): Finding[] {
  const { description, advice } = PLACEHOLDERS;
  const about = { rule: 'invalid-recipe', subject: '' } as const;
  const start = recipe.body.indexOf(advice);
  if (recipe.description === description) {
    const place = { ...about, ...locate({ path: ['description'], part: 'value', token: '' }) };
    if (start < 0)
      return [{ ...place, severity: 'warning', message: 'The description is still that of the skeleton.' }];
    const message = 'This is still the skeleton that "recipe new" wrote. Give it a description and advice of its own.';
    return [{ ...place, severity: 'error', message }];
  }
  if (start < 0) return [];
  const place = { ...about, ...locateInBody(start, start + advice.length), token: advice };
  return [{ ...place, severity: 'warning', message: 'The advice is still that of the skeleton.' }];
}
