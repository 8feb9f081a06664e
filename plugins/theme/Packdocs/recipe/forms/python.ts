import type { PathKey } from '../../../../../src/pipelines/grammar.js';
import type { RunnersView, ServerView, Setting } from '../../../../views/recipe-model.js';
import { bracketed, expression, indented, literal, toJson, type Syntax } from './expression.js';
import { callsOf, lines, usesScratch, type Script } from './script.js';

const INDENT = '    ';

/** The form of PEP 723, from which `uv run` and `pipx run` install what the script needs. */
const METADATA = `# /// script
# dependencies = ["mcp>=1.28,<2"]
# ///`;

const HELPERS = {
  text: `def text(value):
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"), ensure_ascii=False)`,
  field: `def field(value, *path):
    """A path goes on into a text that holds JSON."""
    for key in path:
        if isinstance(value, dict) and key not in value:
            value = value["result"]
        value = (parse(value) if isinstance(value, str) else value)[key]
    return value`,
  must_fail: `async def must_fail(pending):
    try:
        await pending
    except (McpError, RuntimeError):
        return
    raise AssertionError("The call should have failed.")`,
};

const subscripts = (path: PathKey[]): string => path.map((key) => `[${toJson(key)}]`).join('');

function setting(pieces: Setting): string {
  const written = pieces.map((piece) => {
    if (typeof piece === 'string') return toJson(piece);
    if ('scratch' in piece) return 'scratch';
    const name = toJson(piece.variable);
    return piece.fallback === undefined ? `os.environ[${name}]` : `(os.getenv(${name}) or ${toJson(piece.fallback)})`;
  });
  return written.join(' + ') || '""';
}

function settings(entries: Record<string, Setting>): string {
  const written = Object.entries(entries).map(([name, value]) => `${toJson(name)}: ${setting(value)}`);
  return bracketed('{', written, '}', INDENT);
}

function transportOf(server: ServerView): { imports: string; transport: string } {
  if ('url' in server) {
    const [url, headers] = [setting(server.url), `headers=${settings(server.headers)}`];
    if (server.isSse) {
      const transport = bracketed('sse_client(', [url, headers], ')', INDENT);
      return { imports: 'from mcp.client.sse import sse_client', transport };
    }
    const http = `http_client=httpx.AsyncClient(${headers}, timeout=60, follow_redirects=True)`;
    return {
      imports: 'from mcp.client.streamable_http import streamable_http_client\nimport httpx',
      transport: bracketed('streamable_http_client(', [url, http], ')', INDENT),
    };
  }
  const [program, ...args] = server.command.map(setting);
  const options = [
    `command=${program}`,
    `args=${bracketed('[', args, ']', INDENT)}`,
    ...(Object.keys(server.env).length > 0 ? [`env=${settings(server.env)}`] : []),
    ...(server.folder ? [`cwd=${toJson(server.folder)}`] : []),
  ];
  return {
    imports: 'from mcp.client.stdio import StdioServerParameters, stdio_client',
    transport: bracketed('stdio_client(StdioServerParameters(', options, '))', INDENT),
  };
}

function unwrapping({ path, kept }: NonNullable<RunnersView['envelope']>): string {
  const beside = `{name: output[name] for name in ${toJson(kept)} if name in output}`;
  return `try:
    inner = output${subscripts(path)}
except (KeyError, TypeError):
    return output
return ${kept.length > 0 ? `${beside} | inner if isinstance(inner, dict) else inner` : 'inner'}`;
}

function callHelper({ envelope }: RunnersView): string {
  return `async def call(session, name, arguments):
    result = await session.call_tool(name, arguments)
    texts = [block.text for block in result.content if block.type == "text"]
    values = [value for value in map(parse, texts) if value is not None]
    if result.structuredContent is not None:
        output = result.structuredContent
    elif not texts:
        output = [block.model_dump(mode="json", exclude_none=True) for block in result.content]
    else:
        output = values[0] if len(values) == 1 else values if len(values) == len(texts) else "\\n".join(texts)
    print(name, json.dumps(output, indent=2))
    if result.isError:
        raise RuntimeError(name + " failed.")
${indented(envelope ? unwrapping(envelope) : 'return output', INDENT)}


def parse(text):
    try:
        return json.loads(text) if text.lstrip()[:1] in ("[", "{") else None
    except ValueError:
        return None`;
}

function scratchFolder({ view: { files } }: Script, syntax: Syntax): string {
  return lines([
    'scratch = os.path.realpath(tempfile.mkdtemp(prefix="recipe-"))',
    Object.keys(files).length > 0 &&
      `for path, content in ${literal(files, syntax)}.items():
    os.makedirs(os.path.dirname(os.path.join(scratch, path)), exist_ok=True)
    with open(os.path.join(scratch, path), "wb") as file:
        file.write(content.encode())`,
  ]);
}

export function pythonScript(script: Script): string {
  const { view, server, inputs } = script;
  const used = new Set<keyof typeof HELPERS>();
  const use = (helper: keyof typeof HELPERS, args: string[]): string => {
    used.add(helper);
    return `${helper}(${args.join(', ')})`;
  };
  const syntax: Syntax = {
    indent: INDENT,
    key: (name) => toJson(name),
    constant: (value) => (value === null ? 'None' : value ? 'True' : 'False'),
    text: (value) => use('text', [value]),
    reference({ root, step, path, text }) {
      const start = root + subscripts(step === undefined ? [] : [step]);
      const keys = path.map((name) => toJson(name));
      return view.runners.intoText.includes(text) ? use('field', [start, ...keys]) : start + subscripts(path);
    },
  };
  const calls = callsOf(view).map(({ id, pack, input, expectError }) => {
    const call = `call(session, ${toJson(pack.label)}, ${expression(input, syntax)})`;
    return expectError === undefined ? `steps${subscripts([id])} = await ${call}` : `await ${use('must_fail', [call])}`;
  });
  const { imports, transport } = transportOf(server);
  const hasScratch = usesScratch(script);
  const modules = ['asyncio', 'json', (hasScratch || transport.includes('os.')) && 'os', hasScratch && 'tempfile'];
  const preamble = [
    `${METADATA}\n${lines(modules.map((name) => name && `import ${name}`))}`,
    `from mcp import ClientSession${used.has('must_fail') ? ', McpError' : ''}\n${imports}`,
    view.inputs.length > 0 && `inputs = ${literal(inputs, syntax)}`,
    hasScratch && scratchFolder(script, syntax),
  ];
  const sections = [
    lines(preamble, '\n\n'),
    `async def main():
${indented(`transport = ${transport}`, INDENT)}
    async with transport as (read, write, *_), ClientSession(read, write) as session:
        await session.initialize()
        steps = {}
${indented(lines(calls), INDENT + INDENT)}`,
    callHelper(view.runners),
    ...Array.from(used, (helper) => HELPERS[helper]),
    'asyncio.run(main())',
  ];
  return `${lines(sections, '\n\n\n')}\n`;
}
