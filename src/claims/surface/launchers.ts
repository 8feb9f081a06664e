// A command ─▶ what it starts, behind `npx`, `uvx`, `docker run`, `claude mcp add` and their kin.
import { own } from '../../base/json.js';
import type { Token } from '../document/passage.js';
import { matchIn, type LaunchClaim } from './model.js';

export type Started = Omit<LaunchClaim, 'kind' | 'form' | 'tools'>;
type Launcher = (words: Token[]) => Started | undefined;

const PACKAGE = /^(?:@[\w.-]+\/)?\w[\w.-]*(?=$|[@[=<>~])/;
/** Of uv, pip and pipx. Their other options take a value, and there are too many of those to list. */
const PYTHON_SWITCH =
  /^(-[Unqvms]+|--(no-(?!extra$|group$|.*-package$).+|all-.+|(force-)?reinstall|system(-.+)?|(only-)?dev|(gui-)?script|active|break-system-packages|compile-bytecode|editable|exact|force|frozen|global|include-deps|isolated|locked|managed-python|module|native-tls|offline|pre|preview|quiet|refresh|upgrade|user|verbose))$/;
const NPM_VALUE = /^(-[cpw]|--(package|call|workspace|registry|prefix|cache|userconfig|loglevel|node-options|tag))$/;
const DOCKER_SWITCH = /^(-[itdPq]+|--(rm|init|interactive|tty|detach|privileged|read-only|no-healthcheck|quiet))$/;
/** What is run in an image in place of its server. */
const RUN_IN_IMAGE =
  /(^|\/)((b?a|z)?sh|np[mx]|node|python3?|pip3?|uv|go|pytest|cat|curl|wget|du|env|find|grep|id|ldd|ls|nc|ping|ps|stat|tail|uname|which)$/;
/** `studio/kiln-mcp` at the start of a line is a repository in some output, unlike `bin/kiln-mcp`. */
const REPOSITORY = /^(?!(bin|build|dist|out)\/)\w[\w-]*\/[\w-]+$/;
const NODE_VALUE = /^(-r|--(require|import|loader|env-file|experimental-loader))$/;

const takesValueInPython = (option: string): boolean => !PYTHON_SWITCH.test(option);
const takesValueInNpm = (option: string): boolean => NPM_VALUE.test(option);

export const variableIn = (word: Token | undefined): Token[] => [matchIn(word, /^[A-Za-z_]\w*(?==|$)/) ?? []].flat();

export const imageIn = (word: Token | undefined): Token | undefined => matchIn(word, /^(?:[\w.:-]+\/)*[\w.-]+/);

/** The flags among a program's arguments. What follows `--` is not for it to parse. */
export function flagsIn(words: Token[]): Token[] {
  const end = words.findIndex(({ text }) => text === '--');
  return words
    .slice(0, end < 0 ? undefined : end)
    .flatMap((word) => matchIn(word, /^--?[A-Za-z][\w.-]*(?=$|[= ])/) ?? []);
}

interface Split {
  /** The value of each option with one of these names. */
  values(name: RegExp): Token[];
  rest: Token[];
}

/** Parts a launcher's own options from what follows them. */
function split(words: Token[], takesValue: (option: string) => boolean): Split {
  const options: [name: string, value: Token | undefined][] = [];
  let at = 0;
  for (; words[at]?.text.startsWith('-'); at += 1) {
    const [name = '', joined] = words[at]!.text.split('=');
    if (joined !== undefined) options.push([name, matchIn(words[at], /(?<==).*/)]);
    else options.push([name, name !== '--' && takesValue(name) ? words[(at += 1)] : words[at]]);
  }
  return {
    values: (name) => options.flatMap(([key, value]) => (name.test(key) && value) || []),
    rest: words.slice(at),
  };
}

function started(
  way: Started['way'],
  token: Token | undefined,
  args: Token[],
  more?: Partial<Started>,
): Started | undefined {
  return token && { way, token, command: matchIn(args[0], /^[a-z][a-z-]+$/), flags: flagsIn(args), env: [], ...more };
}

function withEnv(inner: Started | undefined, env: Token[]): Started | undefined {
  return inner && { ...inner, env: [...env, ...inner.env] };
}

function fromRegistry(way: 'npm' | 'pypi', holder: Token | undefined, [first, ...args]: Token[]): Started | undefined {
  const name = matchIn(first, PACKAGE);
  if (!holder) return started(way, name, args);
  const named = matchIn(holder, PACKAGE);
  // From a clone or an address, only the program is named.
  return named ? started(way, named, args, { program: name, isInstall: !name }) : started('program', name, args);
}

const npx: Launcher = (words) => {
  const { values, rest } = split(words, takesValueInNpm);
  const [name = '', ...args] = [matchIn(rest[0], PACKAGE)?.text, ...rest.slice(1)] as [string?, ...Token[]];
  if (/^(tsx|ts-node)$/.test(name)) return node(args);
  // In a folder, npx first looks for a program of that name.
  if (values(/^(-w|--(prefix|workspace))$/).length > 0) return started('program', matchIn(rest[0], PACKAGE), args);
  if (name !== '@modelcontextprotocol/inspector') return fromRegistry('npm', values(/^(-p|--package)$/)[0], rest);
  // The inspector takes its own flags from anywhere in the line.
  const inspector = split(args, (option) => option !== '--cli');
  const inner = withEnv(resolveCommand(inspector.rest), inspector.values(/^-e$/).flatMap(variableIn));
  return inner && { ...inner, command: undefined, flags: [] };
};

const uvx: Launcher = (words) => {
  const { values, rest } = split(words, takesValueInPython);
  return fromRegistry('pypi', values(/^--(from|spec)$/)[0], rest);
};

const installer =
  (way: 'npm' | 'pypi'): Launcher =>
  (words) => {
    const { rest } = split(words, way === 'npm' ? takesValueInNpm : takesValueInPython);
    return started(way, matchIn(rest[0], PACKAGE), [], { isInstall: true });
  };

function script([file, ...args]: Token[]): Started | undefined {
  return started('file', file && /\.([cm]?[jt]s|py)$/.test(file.text) ? file : undefined, args);
}

const node: Launcher = (words) => script(split(words, (option) => NODE_VALUE.test(option)).rest);

const python: Launcher = (words) => {
  const module = words.findIndex(({ text }) => text === '-m');
  const { rest } = split(words, (option) => /^-[WXc]$/.test(option));
  if (module < 0 || words.length - rest.length <= module) return script(rest);
  const args = words.slice(module + 2);
  return words[module + 1]?.text === 'pip'
    ? resolveCommand(words.slice(module + 1))
    : started('module', words[module + 1], args);
};

const runIn: Launcher = (words) => {
  const { values, rest } = split(words, takesValueInPython);
  return values(/^(-m|--module)$/).length > 0 ? started('module', rest[0], rest.slice(1)) : resolveCommand(rest);
};

const docker: Launcher = (words) => {
  const { values, rest } = split(words, (option) => !DOCKER_SWITCH.test(option));
  const [image, ...args] = rest;
  const runsOther = values(/^--entrypoint$/).length > 0 || RUN_IN_IMAGE.test(args[0]?.text ?? '');
  return started('image', imageIn(image), runsOther ? [] : args, { env: values(/^(-e|--env)$/).flatMap(variableIn) });
};

const go: Launcher = (words) => {
  const [path, ...args] = split(words, (option) => /^-(ldflags|tags)$/.test(option)).rest;
  return started('go', matchIn(path, /^[\w./-]+(?=$|@)/), args);
};

/** `claude mcp add --env KEY=1 kiln -- npx kiln-mcp`. Options may stand on either side of the name. */
const addToClient: Launcher = (words) => {
  const takesValue = (option: string): boolean => /^(-[estH]|--(env|scope|transport|header))$/.test(option);
  const dashes = words.findIndex(({ text }) => text === '--');
  const before = split(words, takesValue);
  const [name, ...others] = before.rest.filter(({ text }, at) => !text.includes('=') || at > 0);
  const command = dashes < 0 ? split(others, takesValue).rest : words.slice(dashes + 1);
  const env = words.slice(0, words.length - command.length).filter(({ text }) => /^\w+=/.test(text));
  const inner = withEnv(resolveCommand(command), env.flatMap(variableIn));
  return inner && { ...inner, entry: name?.text };
};

const each = (names: string[], launcher: Launcher): Record<string, Launcher> =>
  Object.fromEntries(names.map((name) => [name, launcher]));

/** By their first one, two or three words. */
const LAUNCHERS: Record<string, Launcher> = {
  ...each(['npx', 'bunx', 'pnpx', 'pnpm dlx', 'yarn dlx', 'npm exec', 'bun x'], npx),
  ...each(['uvx', 'uv tool run', 'pipx run'], uvx),
  ...each(['npm install', 'npm i', 'pnpm add', 'bun add', 'yarn add', 'yarn global add'], installer('npm')),
  ...each(['pip install', 'pipx install', 'uv add', 'uv pip install', 'uv tool install'], installer('pypi')),
  ...each(['node', 'tsx', 'ts-node', 'bun', 'bun run', 'deno run'], node),
  ...each(['python', 'py'], python),
  ...each(['uv run', 'poetry run', 'pdm run', 'pipenv run'], runIn),
  ...each(['fastmcp run', 'fastmcp dev', 'mcp run', 'mcp dev'], (words) => script(words.slice(0, 1))),
  ...each(['docker run', 'podman run'], docker),
  ...each(['go run', 'go install'], go),
  ...each(['claude mcp add', 'codex mcp add', 'gemini mcp add'], addToClient),
  ...each(['env', 'sudo', 'exec', 'wsl', 'cmd /c'], (words) => resolveCommand(words)),
};

/** Launchers nest a few deep. A line that goes on and on is no command. */
const MAX_WORDS = 200;

export function resolveCommand(words: Token[]): Started | undefined {
  const [first, ...args] = words;
  if (!first || words.length > MAX_WORDS) return undefined;
  if (/^\w+=/.test(first.text)) return withEnv(resolveCommand(args), variableIn(first));
  const program = matchIn(first, /(?<=^|[/\\])[\w.-]+?(?=(\.exe|\.cmd)?$)/);
  if (!program || first.text.includes('://') || REPOSITORY.test(first.text)) return undefined;
  const name = program.text.replace(/^(python|pip)[\d.]+$/, '$1');
  const rest = name === 'uv' ? split(args, takesValueInPython).rest : args;
  for (const count of [2, 1, 0]) {
    const launcher = own(LAUNCHERS, [name, ...rest.slice(0, count).map(({ text }) => text)].join(' '));
    if (launcher) return launcher(rest.slice(count));
  }
  return script(words) ?? started('program', program, args);
}
