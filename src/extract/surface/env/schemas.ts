// `Settings.parse(process.env)` and `cleanEnv(process.env, {…})`: the keys of the schema are the variables.
import { fieldsOf } from '../../../catalog/schema.js';
import { fieldsIn, proseOf, resolve } from '../../evaluate/options.js';
import { constant, type Value } from '../../evaluate/values.js';
import { readSchema } from '../../schemas/index.js';
import { Reading } from '../../schemas/reading.js';
import type { Code } from '../code.js';
import { defaultOf, type Found } from '../found.js';
import { isCall, lastName, type Site } from '../sites.js';
import { fieldOf } from '../view.js';

function readZod(value: Value, site: Site, found: Found): boolean {
  const reading = new Reading('input', 4);
  const schema = readSchema(value, reading);
  for (const { name, required, schema: field } of fieldsOf(schema)) {
    const stated = typeof field.default === 'object' ? undefined : defaultOf(constant(field.default));
    const details = { description: field.description, default: stated, required: required || undefined };
    found.variable({ name, ...details }, reading.places.get(field) ?? site);
  }
  return Boolean(schema.properties) && !schema['x-incomplete'];
}

function readEnvalid(validators: Value, site: Site, found: Found): boolean {
  const { fields, isOpen } = fieldsIn(validators);
  for (const [name, { value, at }] of fields) {
    const validator = resolve(value);
    const options = validator.kind === 'unknown' ? validator.args?.[0] : undefined;
    const details = { description: proseOf(fieldOf(options, 'desc')), default: defaultOf(fieldOf(options, 'default')) };
    found.variable({ name, ...details }, at ?? site);
  }
  return !isOpen;
}

/** Gives whether the environment at this site goes into a schema, all of which could be read. */
export function readEnvSchema(site: Site, code: Code, found: Found): boolean {
  const call = site.parent;
  if (!isCall(call)) return false;
  const { callee, args } = call.node;
  const view = code.view(call);
  if (lastName(callee) === 'cleanEnv') return readEnvalid(view.value(args[1]), site, found);
  const parses = callee.kind === 'member' && /^(safeP|p)arse(Async)?$/.test(callee.key);
  return parses && readZod(view.value(callee.target), site, found);
}
