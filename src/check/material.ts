import type { Material } from '../generate/content.js';
import type { Project } from './project.js';

/** What the generated text on a page is made from. */
export function materialOf({ config, truth }: Project, _file: string): Material {
  return { config, catalog: truth.catalog };
}
