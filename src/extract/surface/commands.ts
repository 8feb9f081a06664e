// The subcommands of commander, yargs, argparse and cobra.
import type { TextFile } from '../../base/text-file.js';
import { compareText } from '../../base/words.js';
import { itemsOf, resolve, textOf } from '../evaluate/options.js';
import type { Value } from '../evaluate/values.js';
import type { Code } from './code.js';
import { namedArgument, pathOf } from './sites.js';
import { fieldOf } from './view.js';

const textsIn = (value: Value | undefined): (string | undefined)[] =>
  !value ? [] : resolve(value).kind === 'list' ? itemsOf(value).map(textOf) : [textOf(value)];

/** A file that is handed the program need not import its library. */
function declaringFiles(code: Code): TextFile[] {
  const importing = code.filesWith(/['"](commander|yargs)/);
  return importing.length > 0 ? [...new Set([...importing, ...code.filesWith(/\.command\(\s*['"`]/)])] : [];
}

/** A declaration is a name and then its arguments: `fire <heat>`. */
function declarations(code: Code): (string | undefined)[] {
  if (code.language === 'go') {
    return code.sites(/\bcobra\.Command\{/).flatMap((site) => {
      const { node } = site;
      const command =
        node.kind === 'record' && pathOf(node.type ?? node) === 'cobra.Command'
          ? code.view(site).value(node)
          : undefined;
      return [...textsIn(fieldOf(command, 'Use')), ...textsIn(fieldOf(command, 'Aliases'))];
    });
  }
  const calls =
    code.language === 'python' ? code.calls(/add_parser/) : code.calls(/[cC]ommand|alias/, declaringFiles(code));
  return calls.flatMap((call) => {
    const [[first], aliases] = [call.node.args, namedArgument(call.node, 'aliases')];
    const names = first ? code.names(call, first).map(({ name }) => name) : [];
    return [...names, ...textsIn(aliases && code.view(call).value(aliases))];
  });
}

/** commander's default command, and arguments that are declared on the program itself. */
const TAKES_ANY_WORD = /\bisDefault: true|\bprogram(?:(?!\.command\()[^;]){0,2000}?\.arguments?\(/;

/** Empty where there are none, where one is not known, and where the program takes any word. */
export function readCommands(code: Code): string[] {
  const names = declarations(code).map((declared) => declared?.split(' ')[0]);
  const isOpen =
    names.some((name) => !name || /^[$*]/.test(name)) ||
    (code.language === 'typescript' && code.filesWith(TAKES_ANY_WORD).length > 0);
  return isOpen ? [] : [...new Set(names as string[])].sort(compareText);
}
