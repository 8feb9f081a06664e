// The schemas of a Python function that is served as a tool.
import type { JsonSchema } from '../../catalog/model.js';
import { lineageOf } from '../evaluate/classes.js';
import { evaluate } from '../evaluate/expressions.js';
import { resolve } from '../evaluate/options.js';
import { nameOfType, rootOf, type Closure, type Known } from '../evaluate/values.js';
import { parameterDocs } from '../languages/python/docstring.js';
import { property } from './pydantic.js';
import { annotationOf, partsOf, pythonSchema } from './python.js';
import { defined, unknownSchema, type Property, type Reading } from './reading.js';

const DEPENDENCY = /^(Depends|Current[A-Z]\w*|Progress|TokenClaim|Shared|CallArgument)$/;
const DEPENDENCY_MODULE = /^(fastmcp\.(server\.)?dependencies|docket|uncalled_for)\b/;

/** Whether a default stands for a value that FastMCP passes itself. */
function isDependency(fallback: Known | undefined): boolean {
  const root = fallback?.kind === 'unknown' ? rootOf(fallback) : undefined;
  return (
    DEPENDENCY.test(nameOfType(fallback)) || (root?.kind === 'unknown' && DEPENDENCY_MODULE.test(root.module ?? ''))
  );
}

/** Whether a type, or a note on it, has the SDK fill the parameter. */
const isFilledIn = (type: Known): boolean =>
  (type.kind === 'class' ? lineageOf(type) : [type]).some(
    (base) => base.kind !== 'class' && /^((MCP|Run)?Context|Resolve)$/.test(nameOfType(base)),
  );

/** The function whose signature this one shows: itself, unless its `__signature__` has been set. */
function signatureOwner(handler: Closure): Closure | undefined {
  const given = handler.attributes.fields.get('__signature__')?.value;
  if (!given) return handler;
  const signature = resolve(given);
  const owner =
    signature.kind === 'unknown' && signature.name === 'signature' ? resolve(signature.args?.[0]) : undefined;
  return owner?.kind === 'closure' ? owner : undefined;
}

/** The inputs of a function that is served as a tool. */
export function signatureSchema(handler: Closure, reading: Reading, excluded: unknown[]): JsonSchema {
  const signed = signatureOwner(handler);
  if (!signed) return unknownSchema();
  const { syntax, scope } = signed;
  const documented = parameterDocs(syntax.doc ?? '');
  const properties = syntax.parameters.flatMap(({ target, type: annotation, fallback, collects, at }): Property[] => {
    if (collects || target.kind !== 'name' || excluded.includes(target.name)) return [];
    const type: Known = annotation ? annotationOf(annotation, scope) : { kind: 'unknown', name: 'Any' };
    const written = fallback && resolve(evaluate(fallback, scope));
    const isInjected = partsOf(type).some(isFilledIn) || isDependency(written);
    if (isInjected) return [];
    const field = property(target.name, type, written, at, reading);
    return [{ ...field, schema: { ...defined({ description: documented.get(target.name) }), ...field.schema } }];
  });
  return reading.object(
    properties,
    syntax.parameters.some(({ collects }) => collects),
  );
}

/** The output of such a function, where it returns a model. */
export function resultSchema({ syntax, scope }: Closure, reading: Reading): JsonSchema {
  const type = syntax.results?.[0] && annotationOf(syntax.results[0], scope);
  const schema = type?.kind === 'class' ? pythonSchema(type, reading) : undefined;
  return schema && Object.keys(schema.properties ?? {}).length > 0 ? schema : unknownSchema();
}
