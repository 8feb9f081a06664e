// argparse's `add_argument`, click's `@option` and `Option`, and the parameters of a typer command.
import type { Flag } from '../../../catalog/surface.js';
import { itemsOf, optionsOf, resolve, textOf, truthOf } from '../../evaluate/options.js';
import type { Value } from '../../evaluate/values.js';
import { textAt, type CallSyntax, type FunctionSyntax, type Parameter } from '../../languages/syntax.js';
import { isText, type Code } from '../code.js';
import { defaultOf, RUN_TIME_NAME, type Found, type SurfaceDialect } from '../found.js';
import { isCall, lastName, literalText, namedArgument, pathOf, type CallSite, type Site } from '../sites.js';
import type { View } from '../view.js';

/** click writes a pair of switches as `--shout/--no-shout`. */
const spellingsIn = (texts: (string | undefined)[]): string[] =>
  texts.flatMap((text) => text?.split(/\s*\/\s*/) ?? []).filter((text) => text.startsWith('-'));

function detailsOf(call: CallSyntax, view: View): Omit<Flag, 'name' | 'source'> {
  const option = (key: string): Value => view.value(namedArgument(call, key));
  return {
    description: view.prose(namedArgument(call, 'help')),
    default: defaultOf(option('default')),
    required: truthOf(option('required')) || undefined,
    env: textOf(option('envvar')),
  };
}

/** It takes its spellings in a list. */
const isOptionObject = ({ node }: CallSite): boolean => pathOf(node.callee) === 'click.Option';

function readOption(call: CallSite, code: Code, found: Found): void {
  const { node } = call;
  const all = isOptionObject(call) ? node.args[0] : ({ kind: 'list', items: node.args } as const);
  for (const view of code.views(call, (seen) => itemsOf(seen.value(all)).every(isText))) {
    const texts = itemsOf(view.value(all)).map(textOf);
    if (texts.includes(undefined)) found.gap('flags', call, RUN_TIME_NAME);
    const spellings = spellingsIn(texts);
    if (spellings.length === 0) continue;
    const action = optionsOf(view.value(namedArgument(node, 'action')))[0]!;
    const isPair = action.kind === 'unknown' && action.name === 'BooleanOptionalAction';
    const isSwitch = /^(store_(true|false|const)|count|version)$/.test(textOf(action) ?? '');
    const takesValue = !(isPair || isSwitch || namedArgument(node, 'is_flag', 'count') || texts[0]!.includes('/'));
    const accepts: Flag['accepts'] = lastName(node.callee) === 'add_argument' ? ['abbreviation'] : [];
    if (isPair) accepts.push('negation');
    found.flag(spellings, { ...detailsOf(node, view), takesValue, accepts }, view.origin);
    const variables = view.value(namedArgument(node, 'envvar'));
    for (const name of resolve(variables).kind === 'list' ? itemsOf(variables).map(textOf) : [])
      if (name) found.variable({ name }, call);
  }
}

const isMarker = (node: { kind: string } | undefined): node is CallSyntax =>
  node?.kind === 'call' && /^(Option|Argument)$/.test(lastName((node as CallSyntax).callee));

/** A parameter with a default is an option, named after it unless `Option` names it. */
function readParameter({ target, type, fallback, at }: Parameter, view: View, found: Found): void {
  const marker = [fallback, ...(type?.kind === 'index' ? type.keys : [])].find(isMarker);
  if (marker ? lastName(marker.callee) === 'Argument' : !fallback) return;
  const given = spellingsIn(marker?.args.map(literalText) ?? []);
  const details = marker ? detailsOf(marker, view) : {};
  const isSwitch = /:\s*(\w+\[\s*)*bool\b/.test(textAt(at));
  found.flag(
    given.length > 0 ? given : [`--${lastName(target).replaceAll('_', '-')}`],
    {
      ...details,
      default: details.default ?? defaultOf(view.value(marker && marker === fallback ? marker.args[0] : fallback)),
      takesValue: !isSwitch,
      accepts: isSwitch && given.length === 0 ? ['negation'] : [],
    },
    at,
  );
}

function isTyperCommand(site: Site, runs: string[]): site is Site<FunctionSyntax> {
  const { node, parent } = site;
  if (node.kind !== 'function') return false;
  const decorators = parent?.node.kind === 'decorated' ? parent.node.decorators : [];
  return (
    runs.includes(node.name ?? '') ||
    decorators.some((one) => one.kind === 'call' && /^(?!click\.).*\.(command|callback)$/.test(pathOf(one.callee))) ||
    /\btyper\.Option\(/.test(node.parameters.map(({ at }) => textAt(at)).join())
  );
}

export const pythonFlags: SurfaceDialect = {
  languages: ['python'],
  read(code, found) {
    const ofClick = code
      .calls(/[oO]ption/, code.filesWith(/click\b/))
      .filter((call) => lastName(call.node.callee) === 'option' || isOptionObject(call));
    for (const call of [...code.calls(/add_argument|add_option/), ...ofClick]) readOption(call, code, found);

    const sites = code.sites(/\btyper\b/);
    const runs = sites.filter(isCall).filter(({ node }) => pathOf(node.callee) === 'typer.run');
    const names = runs.map(({ node }) => lastName(node.args[0]));
    for (const site of sites) {
      if (!isTyperCommand(site, names)) continue;
      for (const parameter of site.node.parameters) readParameter(parameter, code.view(site), found);
    }
  },
};
