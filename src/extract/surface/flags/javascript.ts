// `parseArgs({ options })`, commander's `.option('-p, --port <n>')` and yargs's `.option('port', {…})`.
import type { Flag } from '../../../catalog/surface.js';
import { fieldsIn, itemsOf, proseOf, resolve, textOf, truthOf } from '../../evaluate/options.js';
import type { Value } from '../../evaluate/values.js';
import type { Place } from '../../languages/syntax.js';
import type { Code } from '../code.js';
import { defaultOf, RUN_TIME_NAME, type Found, type SurfaceDialect } from '../found.js';
import { chainedAfter, lastName, type CallSite, type Site } from '../sites.js';
import { fieldOf, type View } from '../view.js';

const dashed = (name: string): string => (name.length === 1 ? '-' : '--') + name;

const isOn = (value: Value | undefined): true | undefined => (value && truthOf(value)) || undefined;

function addDescribed(name: string, options: Value, accepts: Flag['accepts'], where: Site | Place, found: Found): void {
  const [aliases, type] = [fieldOf(options, 'short', 'alias'), textOf(fieldOf(options, 'type'))];
  const others = resolve(aliases).kind === 'list' ? itemsOf(aliases!).map(textOf) : [textOf(aliases)];
  const details = {
    description: proseOf(fieldOf(options, 'describe', 'description', 'desc')),
    default: defaultOf(fieldOf(options, 'default')),
    required: isOn(fieldOf(options, 'demandOption')),
    takesValue: type === undefined ? undefined : !/^(boolean|count)$/.test(type),
    accepts,
  };
  found.flag([name, ...others.filter((other) => other !== undefined)].map(dashed), details, where);
}

function addTable(table: Value | undefined, accepts: Flag['accepts'], call: CallSite, found: Found): void {
  if (!table) return;
  const { fields, isOpen } = fieldsIn(table);
  for (const [name, { value, at }] of fields) addDescribed(name, value, accepts, at ?? call, found);
  if (isOpen) found.gap('flags', call, RUN_TIME_NAME);
}

function readParseArgs(code: Code, found: Found): void {
  // A program often imports it under another name, to keep this one for a function of its own.
  const calls = code.filesWith(/['"](node:)?util['"]/).flatMap((source) => {
    const name = /\bparseArgs(?: as|:) (\w+)\s*[,}]/.exec(source.text)?.[1] ?? 'parseArgs';
    return code.calls(new RegExp(name), [source]);
  });
  for (const call of calls) {
    const config = code.view(call).value(call.node.args[0]);
    const isLoose =
      resolve(fieldOf(config, 'strict')).kind === 'constant' && defaultOf(fieldOf(config, 'strict')) === 'false';
    if (isLoose) found.gap('flags', call, 'any flag is accepted');
    addTable(fieldOf(config, 'options'), isOn(fieldOf(config, 'allowNegative')) && ['negation'], call, found);
  }
}

function addSpecified(specification: string, view: View, call: CallSite, found: Found): void {
  const { callee, args } = call.node;
  const chained = /Option$/.test(lastName(callee)) && lastName(callee) !== 'requiredOption' ? chainedAfter(call) : [];
  const setting = (method: string): Value =>
    view.value(chained.find((link) => lastName(link.callee) === method)?.args[0]);
  const last = args.length > 2 ? view.value(args.at(-1)) : setting('default');
  const details = {
    description: view.prose(args[1]),
    default: defaultOf(fieldOf(last, 'default') ?? last),
    required: lastName(callee) === 'requiredOption' || undefined,
    takesValue: /[<[]/.test(specification),
    env: textOf(setting('env')),
  };
  found.flag(specification.replace(/[<[].*/, '').match(/--?[\w.-]+/g) ?? [], details, view.origin);
}

const YARGS: Flag['accepts'] = ['camel-case', 'negation'];

function readBuilders(code: Code, found: Found): void {
  const usesYargs = code.filesWith(/['"]yargs(\/yargs)?['"]/);
  if (usesYargs.length + code.filesWith(/['"](@?commander[\w/-]*|cac|sade)['"]/).length === 0) return;
  for (const call of code.calls(/options?|requiredOption|Option|createOption/)) {
    const [first, second] = call.node.args;
    if (call.node.callee.kind === 'name' && !call.node.callee.name.endsWith('Option')) continue;
    if (first?.kind === 'record' || lastName(call.node.callee) === 'options') {
      if (usesYargs.length > 0) addTable(code.view(call).value(first), YARGS, call, found);
      continue;
    }
    for (const { name, view } of code.names(call, first)) {
      if (name?.startsWith('-')) addSpecified(name, view, call, found);
      else if (name && usesYargs.length > 0) addDescribed(name, view.value(second), YARGS, view.origin, found);
      else if (!name) found.gap('flags', call, RUN_TIME_NAME);
    }
  }
  for (const call of code.calls(/env/, usesYargs)) {
    const name = code.view(call).text(call.node.args[0]);
    if (name) found.variable({ name, isPrefix: true }, call);
    else found.gap('env', call, 'each variable is taken for a flag');
  }
}

export const javascriptFlags: SurfaceDialect = {
  languages: ['typescript'],
  read(code, found) {
    readParseArgs(code, found);
    readBuilders(code, found);
  },
};
