import type { RuleExample } from './definition.js';

/** The project of an example that is one recipe, from the lines of its front matter. */
export function recipeExample(...lines: string[]): Pick<RuleExample, 'files' | 'config'> {
  return {
    files: { 'cookbook/mug.md': ['---', 'title: I want a mug', ...lines, '---', ''].join('\n') },
    config: { cookbook: 'cookbook' },
  };
}
