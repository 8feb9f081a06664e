import { constants } from 'node:os';
import { nearMatches } from '../base/nearest.js';
import { remember } from '../base/remember.js';
import type { Variable } from '../catalog/surface.js';
import type { Rule } from './rule.js';
import { judgeDefault } from './surface/defaults.js';
import { onServer } from './surface/examples.js';
import { judgeItems } from './surface/items.js';
import { sceneOf } from './surface/scene.js';

const firstWord = (name: string): string => name.split('_')[0]!;

/** `KILN`, or `MCP_KILN`: so many names start with `MCP` that it takes the next word to make a family. */
const familyOf = (name: string): string => /^(MCP_)?[^_]*/.exec(name)![0];

/** A start that many names have, and that makes no family. */
const PLAIN_WORD = /^(MAX|MIN|DEFAULT|ENABLE|DISABLE|USE|ALLOW|NO|NODE|LOG|XDG|HTTPS?)_/;
const PLACEHOLDER = /(^|_)(N|X+|YOUR|MY|FOO|VAR|VARIABLE)(_|$)/;

const READS_KEY = ['KEY = os.environ["KILN_API_KEY"]'];

export const unknownEnv: Rule = {
  id: 'unknown-env',
  severity: 'error',
  summary: 'The docs give this server a variable that it does not read.',
  explanation: `A user sets it, and nothing changes.

A variable is checked in the server's entry of a client's config, before its command, in a table or list of variables, and
in prose. Unchecked: one that the system, a library or a script of the repository reads, and any that is not found where the
server reads its environment in a way that cannot be followed. A wrong default falls under \`wrong-value\`.`,
  examples: [
    onServer(
      'A variable that was renamed',
      READS_KEY,
      ['Run `KILN_TOKEN=secret uvx kiln-mcp`.'],
      'The server reads no variable "KILN_TOKEN". Its variables: KILN_API_KEY.',
    ),
    onServer("Its own, and the system's", READS_KEY, ['Run `KILN_API_KEY=secret HTTPS_PROXY=gate uvx kiln-mcp`.']),
  ],
  judge(evidence) {
    const { catalog, identity, repository } = sceneOf(evidence);
    const [whole, prefixes] = [false, true].map((isPrefix) =>
      (catalog.env ?? []).filter((one) => Boolean(one.isPrefix) === isPrefix),
    );
    const spelled = (name: string, { anyCase }: Variable): string => (anyCase ? name.toUpperCase() : name);
    const families = new Set(
      whole!.flatMap(({ name }) => (name.includes('_') && !PLAIN_WORD.test(name) ? familyOf(name) : [])),
    );
    const find = evidence.once('variable', () =>
      remember((name): Variable | undefined => whole!.find((one) => one.name === spelled(name, one))),
    );
    return judgeItems<Variable>(evidence, {
      rule: this,
      list: 'env',
      verb: 'reads',
      find,
      isNoName: ({ token: { text }, form, peers }) =>
        PLACEHOLDER.test(text) ||
        text in constants.errno ||
        (!text.includes('_') && form !== 'launch' && (form === 'prose' || !peers.some(find))),
      isKin: (name) =>
        name.includes('_') &&
        (families.has(familyOf(name)) ||
          identity.isKin(firstWord(name)) ||
          nearMatches(
            name,
            whole!.map((one) => one.name),
          ).length > 0),
      whyUnknown(name) {
        const family = prefixes!.find((one) => spelled(name, one).startsWith(one.name));
        return family && `the server builds names that start with ${family.name} at run time`;
      },
      usedIn: (name) => repository.readerOf(name),
      libraryOf: (name) =>
        /^(MCP|API|LOG|SERVER|HTTP|AUTH)$/.test(firstWord(name))
          ? undefined
          : repository.dependencyNamed(firstWord(name)),
      judgeFound: (claim, variable) => judgeDefault(claim, variable, repository),
    });
  },
};
