// A pydantic `BaseSettings`: each field is a variable, behind the class's prefix unless it has an alias.
import { declaredFields, inheritedMember, lineageOf } from '../../evaluate/classes.js';
import { proseOf, resolve, textOf, truthOf } from '../../evaluate/options.js';
import { nameOfType, type Class, type Known, type Value } from '../../evaluate/values.js';
import { textAt } from '../../languages/syntax.js';
import { defaultOf, RUN_TIME_NAME, type Found, type SurfaceDialect } from '../found.js';
import { fieldOf } from '../view.js';

/** From `model_config` or, in pydantic 1, the inner class `Config`. A class inherits what it does not set. */
function optionOf(type: Class, key: string): Value | undefined {
  const classes = lineageOf(type).filter((ancestor) => ancestor.kind === 'class');
  const settings = classes.map(({ statics: { fields } }) => {
    const inner = resolve(fields.get('Config')?.value);
    const inHeading = fields.get(`__${key}__`)?.value;
    return inHeading ?? fieldOf(inner.kind === 'class' ? inner.statics : fields.get('model_config')?.value, key);
  });
  return settings.find(Boolean);
}

function aliasesOf(field: Known): (string | undefined)[] {
  const alias = fieldOf(field, 'validation_alias', 'alias', 'env');
  const choices = resolve(alias);
  return !alias ? [] : choices.kind === 'unknown' && choices.args ? choices.args.map(textOf) : [textOf(alias)];
}

function readSettings(type: Class, found: Found): void {
  const isSet = (key: string): boolean => Boolean(optionOf(type, key) && truthOf(optionOf(type, key)!) !== false);
  const prefix = isSet('env_prefix') ? textOf(optionOf(type, 'env_prefix')) : '';
  const delimiter = textOf(optionOf(type, 'env_nested_delimiter'));
  const anyCase = isSet('case_sensitive') ? undefined : true;
  if (isSet('cli_parse_args')) found.gap('flags', type.syntax.at, 'a settings class parses the arguments');
  if (prefix === undefined || isSet('alias_generator')) return found.gap('env', type.syntax.at, RUN_TIME_NAME);

  for (const { name: key, value, at } of declaredFields(type)) {
    if (key === 'model_config' || key.startsWith('_') || /\bClassVar\b/.test(textAt(at))) continue;
    const field = resolve(inheritedMember(type, key));
    const isDescribed = field.kind === 'unknown' && field.name === 'Field';
    const stated = isDescribed ? (fieldOf(field, 'default') ?? field.args?.[0]) : field;
    const details = {
      description: proseOf(fieldOf(field, 'description')),
      default: defaultOf(stated),
      anyCase,
    } as const;
    const aliases = isDescribed ? aliasesOf(field) : [];
    // pydantic 2 ignores `env=`, and so reads the field's own name as well.
    const keepsName = aliases.length === 0 || fieldOf(field, 'env') || isSet('populate_by_name');
    for (const written of [...aliases, ...(keepsName ? [prefix + key] : [])]) {
      const name = anyCase ? written?.toUpperCase() : written;
      if (!name) found.gap('env', at, RUN_TIME_NAME);
      else found.variable({ name, ...details, required: value ? undefined : true }, at);
      if (name && delimiter && !/:\s*(str|int|float|bool)\b/.test(textAt(at)))
        found.variable({ name: name + delimiter, isPrefix: true, anyCase }, at);
    }
  }
}

export const settingsClass: SurfaceDialect = {
  languages: ['python'],
  read(code, found) {
    if (code.filesWith(/\bBaseSettings\b/).length === 0) return;
    for (const site of code.sites(/\bclass \w+\([^)]*(Settings|Config)\b/)) {
      if (site.node.kind !== 'class' || site.node.bases.length === 0) continue;
      const type = resolve(code.view(site).value(site.node));
      if (type.kind === 'class' && lineageOf(type).some((base) => nameOfType(base) === 'BaseSettings'))
        readSettings(type, found);
    }
  },
};
