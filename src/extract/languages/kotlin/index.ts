import { springSchema } from '../../schemas/jackson.js';
import { finderFor, fitOnJvm } from '../compiled/names.js';
import { compiled, resolverFor } from '../compiled/semantics.js';
import type { Language } from '../language.js';
import { lowerModule } from './declarations.js';
import { EXPRESSIONS } from './expressions.js';
import { extension, jsonBuilder, scopeFunction, unknownHelper, withTrailingLambda } from './lambdas.js';

const find = finderFor({
  extension: 'kt',
  declaration: /^(?:[@\w]+ )*(?:class|interface|object|typealias|fun|va[lr]) +(?:<[^>\n]*> *)?(?:[\w<>?.]+\.)?(\w+)/gm,
  fit: fitOnJvm,
});

export const kotlin: Language = {
  name: 'kotlin',
  // Any expression may be a statement, so `lowerBlock` chooses the rule.
  grammar: { expressions: EXPRESSIONS, statements: {} },
  semantics: {
    ...compiled,
    declaringFile: find,
    schemaOfType: springSchema,
    overloadFor: withTrailingLambda,
    models: [jsonBuilder, scopeFunction, extension, ...compiled.models, unknownHelper],
  },
  lowerModule,
  resolve: resolverFor(find),
};
