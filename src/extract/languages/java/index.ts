import { springSchema } from '../../schemas/jackson.js';
import { compiled, resolverFor } from '../compiled/semantics.js';
import { finderFor, fitOnJvm } from '../compiled/names.js';
import type { Language } from '../language.js';
import { lowerModule } from './declarations.js';
import { EXPRESSIONS, STATEMENTS } from './expressions.js';

const find = finderFor({
  extension: 'java',
  declaration: /^(?:[@\w-]+ )*(?:class|interface|enum|record) +(\w+)/gm,
  fit: fitOnJvm,
});

export const java: Language = {
  name: 'java',
  grammar: { expressions: EXPRESSIONS, statements: STATEMENTS },
  semantics: { ...compiled, declaringFile: find, schemaOfType: springSchema },
  lowerModule,
  resolve: resolverFor(find),
};
