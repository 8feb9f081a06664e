import { foldName } from '../base/nearest.js';
import type { Flag } from '../catalog/surface.js';
import type { Rule } from './rule.js';
import { judgeDefault } from './surface/defaults.js';
import { onServer } from './surface/examples.js';
import { judgeItems } from './surface/items.js';
import { sceneOf } from './surface/scene.js';

const kebab = (name: string): string => name.replace(/(?<=[a-z\d])[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

function isSpelling(written: string, name: string, { accepts = [], takesValue }: Flag): boolean {
  const forms = [written];
  if (accepts.includes('any-dashes')) forms.push(`-${written}`, written.slice(1));
  if (accepts.includes('negation')) forms.push(written.replace(/^--no-/, '--'));
  // `-p80`, and `-vv`.
  if (/^-[^-]/.test(written) && (takesValue || /^-(.)\1+$/.test(written))) forms.push(written.slice(0, 2));
  if (accepts.includes('abbreviation') && written.startsWith('--') && name.startsWith(written)) return true;
  return forms.some((form) => form === name || (accepts.includes('camel-case') && kebab(form) === kebab(name)));
}

/** A test by hand does not show whether a value follows, and yargs takes any flag. */
const isOfStrictParser = ({ takesValue, accepts }: Flag): boolean =>
  takesValue !== undefined && !accepts?.includes('camel-case');

const PARSES = ['parser.add_argument("--read-only", action="store_true")'];

export const unknownFlag: Rule = {
  id: 'unknown-flag',
  severity: 'error',
  summary: 'The docs give this server a flag that it does not parse.',
  explanation: `The server refuses to start, or starts without the setting that the user asked for.

A flag is checked after the server's own command, and in a table or list that has others of its flags. A launcher's own
flags are left alone. Where the server takes its arguments in a way that cannot be followed, a flag that is not found is
unchecked. A wrong default falls under \`wrong-value\`.`,
  examples: [
    onServer(
      'Another spelling',
      PARSES,
      ['Run `uvx kiln-mcp --readonly`.'],
      'The server parses no flag "--readonly". Did you mean "--read-only"? Its flags: --read-only.',
    ),
    onServer("Its own, and the launcher's", PARSES, ['Run `uvx --quiet kiln-mcp --read-only`.']),
  ],
  judge(evidence) {
    const { catalog, repository } = sceneOf(evidence);
    const flags = catalog.flags ?? [];
    const spellingsOf = ({ name, aliases = [] }: Flag): string[] => [name, ...aliases];
    const find = (written: string): Flag | undefined =>
      flags.find((flag) => spellingsOf(flag).includes(written)) ??
      flags.find((flag) => spellingsOf(flag).some((name) => isSpelling(written, name, flag)));
    return judgeItems<Flag>(evidence, {
      rule: this,
      list: 'flags',
      verb: 'parses',
      find,
      isKin: (name) => flags.some((flag) => foldName(flag.name) === foldName(name) && name.startsWith('--')),
      whyUnknown(name) {
        if (/^(--?help|--?version|-[hvV])$/.test(name)) return 'most parsers add this flag by themselves';
        if (name === '--stdio' && !flags.some(isOfStrictParser))
          return 'the server ignores a flag that it does not know, and stdio needs none';
        return /^-\w{2,}$/.test(name) && [...name.slice(1)].every((letter) => find(`-${letter}`))
          ? 'it may be several flags in one'
          : undefined;
      },
      usedIn(name) {
        // yargs hands the program any flag that it is given.
        const key = name.replace(/^-+/, '').replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
        const isLoose = flags.some(({ accepts }) => accepts?.includes('camel-case'));
        return repository.quoting(name) ?? (isLoose ? repository.using(key) : undefined);
      },
      judgeFound: (claim, flag) => judgeDefault(claim, flag, repository),
    });
  },
};
