import type { Json } from '../../src/base/json.js';
import type { JsonSchema } from '../../src/catalog/model.js';
import { dereference, fieldsOf, typesOf } from '../../src/catalog/schema.js';
import { factsOf, typeLabel, variantsOf } from '../../src/generate/fields.js';
import { textOrEmpty } from '../../src/generate/text.js';
import { parseTemplate, soleReference, type PathKey } from '../../src/pipelines/grammar.js';
import { childOf, referencesIn } from '../../src/pipelines/resolve.js';
import { allSteps, type Recipe } from '../../src/recipes/model.js';
import { LIMIT_KEYWORDS } from './limits.js';
import type { InputView } from './recipe-model.js';
import type { Site } from './site.js';

function schemaAt(root: JsonSchema, path: PathKey[]): JsonSchema | undefined {
  return path.reduce<JsonSchema | undefined>((schema, key) => {
    if (!schema) return undefined;
    if (typeof key === 'number') return variantsOf(schema, root).find(({ items }) => items)?.items;
    return fieldsOf(schema, root).find(({ name }) => name === key)?.schema;
  }, root);
}

/** The limits that hold for every value. One branch of a union does not speak for the others. */
function limitsIn(schema: JsonSchema, root: JsonSchema): JsonSchema {
  const [own, ...branches] = variantsOf(schema, root);
  const choices = branches.filter(({ type }) => type !== 'null');
  const stated = { ...(choices.length === 1 && choices[0]), ...dereference(own!, root) };
  return Object.fromEntries(Object.entries(stated).filter(([keyword]) => LIMIT_KEYWORDS.includes(keyword)));
}

/** The limits of each field whose whole value is this input. */
function limitsOfTakers({ packs }: Site, recipe: Recipe, name: string): JsonSchema[] {
  return allSteps(recipe).flatMap(({ pack, input }) => {
    const root = packs.get(pack)?.input ?? {};
    return referencesIn(input).flatMap(({ root: origin, path, at }) => {
      const isWhole = soleReference(parseTemplate(at.reduce<Json | undefined>(childOf, input) as string));
      const field = isWhole && origin === 'inputs' && path.length === 1 && path[0] === name && schemaAt(root, at);
      return field ? [limitsIn(field, root)] : [];
    });
  });
}

export function inputViews(site: Site, recipe: Recipe): InputView[] {
  return Object.entries(recipe.inputs).map(([name, { example, ...schema }]) => {
    const limits = [limitsIn(schema, schema), ...limitsOfTakers(site, recipe, name)];
    const facts = new Map(limits.flatMap((limit) => factsOf(limit, limit)).map((fact) => [JSON.stringify(fact), fact]));
    const choices = Array.isArray(schema.enum) ? schema.enum : schema.type === 'boolean' ? [true, false] : undefined;
    return {
      name,
      description: textOrEmpty(schema.description),
      type: typeLabel(schema),
      types: typesOf(schema),
      choices,
      value: example === undefined ? schema.default : example,
      limits,
      facts: choices ? [] : [...facts.values()],
      schema,
    };
  });
}
