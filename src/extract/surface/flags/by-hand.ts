// Tests on the list of arguments: `argv.includes('--http')`, `arg == "--port"`, `valueOf(args, '--port')`.
import type { Found, SurfaceDialect } from '../found.js';
import { isCall, lastName, literalText, type Site } from '../sites.js';

const ARGUMENTS = /\b(argv|os\.Args|Deno\.args)\b/;
const PARSES_ARGUMENTS = /\b(argv|os\.Args|Deno\.args|[pP]arse_?(Cli|CLI|cli_)?([aA]rg|[fF]lag)\w*)\b/;
const FLAG = /^(--?[A-Za-z][\w-]*)=?$/;
const TEST = /^(includes|indexOf|lastIndexOf|index|count|has|starts[wW]ith|HasPrefix|CutPrefix|Contains)$/;
const HELPER = /flag|arg|opt|^(get|has|read|take|value)/i;

/** Parsers that take flags which the source does not declare, or declares in a form that is not read. */
const OTHER_PARSER =
  /(?:from |require\()['"](minimist|mri|yargs-parser|meow|arg|command-line-args|citty|cleye|clipanion|@oclif\/core|@std\/cli[\w/-]*|fastmcp)['"]|^\s*(?:import|from) (docopt|fire|absl|cyclopts|tyro|getopt)\b|"[\w./-]+\/(kong|kingpin|go-flags|go-arg)(?:[/.]v\d+)?"|\.(allowUnknownOption|parse_known_args)\(/m;

/** Whether a text is compared with something, alone or in a list, and not merely passed to another program. */
function isTested({ parent }: Site): boolean {
  const use = parent?.node;
  if (!parent || !use) return false;
  if (use.kind === 'operator') return /^(==|!=|in)$/.test(use.operator);
  if (use.kind === 'member') return TEST.test(use.key);
  if (use.kind === 'declare') return /flag/i.test(lastName(use.target));
  if (isCall(parent)) return [TEST, HELPER].some((name) => name.test(lastName(parent.node.callee)));
  return use.kind === 'list' && isTested(parent);
}

function readTest(site: Site, declared: Set<string>, found: Found): void {
  const text = literalText(site.node) ?? '';
  const name = FLAG.exec(text)?.[1];
  const call = site.parent;
  if (name && !declared.has(name) && isTested(site)) found.flag([name], {}, site);
  // Code that takes the dashes off makes a key of whatever follows them.
  const isStripped =
    isCall(call) && /^(replace|removeprefix|lstrip|Trim(Prefix|Left))$/.test(lastName(call.node.callee));
  const cutsTwo = isCall(site) && /^(slice|substring)$/.test(lastName(site.node.callee)) && cutsDashes(site);
  if ((isStripped && /^--?$/.test(text)) || cutsTwo) found.gap('flags', site, 'any flag is accepted');
}

function cutsDashes({ node }: Site): boolean {
  if (node.kind !== 'call' || node.callee.kind !== 'member' || node.args[0]?.kind !== 'literal') return false;
  return node.args[0].value === 2 && !/^(argv|args)$/.test(lastName(node.callee.target));
}

export const flagsByHand: SurfaceDialect = {
  languages: ['go', 'python', 'typescript'],
  read(code, found) {
    for (const source of code.filesWith(OTHER_PARSER)) {
      const { index: start, 0: text, ...groups } = OTHER_PARSER.exec(source.text)!;
      const parser = groups[1] ?? groups[2] ?? groups[3] ?? groups[4];
      found.gap(
        'flags',
        { source, start, end: start + text.length },
        `${parser} takes flags that are not declared here`,
      );
    }
    if (code.filesWith(ARGUMENTS).length === 0) return;
    const declared = new Set(found.flags.flatMap(({ name, aliases = [] }) => [name, ...aliases]));
    for (const site of code.sites(/['"`]--?(?:[A-Za-z][\w-]*=?)?['"`]/, code.filesWith(PARSES_ARGUMENTS)))
      readTest(site, declared, found);
  },
};
