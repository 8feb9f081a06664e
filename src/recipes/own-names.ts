import { FileError } from '../base/errors.js';
import { isRecord } from '../base/json.js';
import type { Span, TextFile } from '../base/text-file.js';
import { splitRecipe } from './front-matter.js';

/**
 * Where a recipe names its steps and its inputs. These are often spelled like a tool or a field, but outlast its
 * rename, since references lead to them.
 */
export function ownNamesOf(source: TextFile): Span[] {
  try {
    const { data, locate } = splitRecipe(source);
    if (!isRecord(data) || !Array.isArray(data.steps)) return [];
    const ids = (['setup', 'steps'] as const).flatMap((list) =>
      (Array.isArray(data[list]) ? data[list] : []).flatMap((step, index) =>
        isRecord(step) && typeof step.id === 'string'
          ? locate({ path: [list, index, 'id'], part: 'value', token: step.id })
          : [],
      ),
    );
    const inputs = Object.keys(isRecord(data.inputs) ? data.inputs : {});
    return [...ids, ...inputs.map((name) => locate({ path: ['inputs', name], part: 'key', token: name }))];
  } catch (error) {
    if (error instanceof FileError) return [];
    throw error;
  }
}
