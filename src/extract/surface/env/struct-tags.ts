// Go structs that a library fills: `env:"PORT" envDefault:"80"`, and `envconfig.Process("kiln", &settings)`.
import { declaredFields } from '../../evaluate/classes.js';
import { resolve } from '../../evaluate/options.js';
import type { MemberSyntax } from '../../languages/syntax.js';
import type { Code } from '../code.js';
import type { Found, SurfaceDialect } from '../found.js';
import { pathOf, type CallSite } from '../sites.js';

const tagOf = ({ tag = '' }: MemberSyntax, key: string): string | undefined =>
  new RegExp(`(?:^|\\s)(?:${key}):"([^"]+)"`).exec(tag)?.[1];

function add(name: string, field: MemberSyntax, found: Found): void {
  const stated =
    tagOf(field, 'envDefault|env-default|default') ?? /\bdefault=(.+)/.exec(tagOf(field, 'env') ?? '')?.[1];
  const required = /required:"true"|, ?required\b/.test(field.tag ?? '') || undefined;
  found.variable({ name, description: tagOf(field, 'desc|env-description|help'), default: stated, required }, field.at);
}

const splitWords = (name: string): string => name.replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3_$2$4');

/** A field with a tag is read under that name alone too, where the one with the prefix is not set. */
function readProcessed(call: CallSite, code: Code, found: Found): void {
  const view = code.view(call);
  const [prefix, settings] = [view.text(call.node.args[0]), resolve(view.value(call.node.args[1]))];
  const type = settings.kind === 'struct' ? settings.type : undefined;
  if (prefix === undefined || type?.kind !== 'class')
    return found.gap('env', call, 'the struct that is filled here could not be followed');
  for (const field of declaredFields(type)) {
    if (tagOf(field, 'ignored') || !/^[A-Z]/.test(field.name)) continue;
    const key = tagOf(field, 'envconfig') ?? (tagOf(field, 'split_words') ? splitWords(field.name) : field.name);
    const name = (prefix ? `${prefix}_${key}` : key).toUpperCase();
    if (field.isEmbedded) found.gap('env', field.at, 'the fields of an embedded struct are not followed');
    else if (resolve(view.value(field.type)).kind !== 'class') add(name, field, found);
    else found.variable({ name, isPrefix: true }, field.at);
  }
}

export const structTags: SurfaceDialect = {
  languages: ['go'],
  read(code, found) {
    for (const { node } of code.sites(/\benv(config|Prefix|-prefix)?:"/)) {
      for (const field of node.kind === 'class' ? node.members : []) {
        const [name] = tagOf(field, 'env|envconfig')?.split(',') ?? [];
        const prefix = tagOf(field, 'envPrefix|env-prefix') ?? /\bprefix=(\w+)/.exec(field.tag ?? '')?.[1];
        if (prefix) found.variable({ name: prefix, isPrefix: true }, field.at);
        else if (name && name !== '-') add(name, field, found);
      }
    }
    for (const call of code.calls(/(Must)?Process|ParseWithOptions|Provider/, code.filesWith(/\benv(config)?\./))) {
      const path = pathOf(call.node.callee);
      if (path.startsWith('envconfig.') && code.filesWith(/kelseyhightower/).length > 0)
        readProcessed(call, code, found);
      else if (path.startsWith('env.')) found.gap('env', call, 'a library puts a prefix on the names');
    }
  },
};
