import { resolve } from '../../evaluate/options.js';
import type { Scope } from '../../evaluate/scope.js';
import { UNKNOWN, type Value } from '../../evaluate/values.js';
import { serdeSchema } from '../../schemas/serde.js';
import { classBehind, scopeOfMembers } from '../compiled/scopes.js';
import { compiled, resolverFor } from '../compiled/semantics.js';
import type { Language } from '../language.js';
import { EXPRESSIONS } from './expressions.js';
import { lowerModule } from './items.js';
import { FUNCTIONS, unwrapped } from './library.js';
import { find } from './paths.js';

/** The items of an inline module see each other. Those of a type go through `Self`. */
function scopeWithin(holder: Value, outer: Scope): Scope {
  const type = classBehind(resolve(holder));
  if (type?.syntax.attributes?.some(({ name }) => name === 'mod')) return scopeOfMembers(holder, outer);
  const scope = outer.child();
  scope.define('Self', type ?? UNKNOWN);
  return scope;
}

export const rust: Language = {
  name: 'rust',
  // Any expression may be a statement, so `lowerBlock` chooses the rule.
  grammar: { expressions: EXPRESSIONS, statements: {} },
  semantics: {
    ...compiled,
    overloadFor: undefined,
    trustsDeclaredTypes: true,
    scopeWithin,
    declaringFile: find,
    library: { ...compiled.library, functions: { ...compiled.library.functions, ...FUNCTIONS } },
    models: [...compiled.models, unwrapped],
    schemaOfType: serdeSchema,
  },
  lowerModule,
  resolve: resolverFor(find),
};
