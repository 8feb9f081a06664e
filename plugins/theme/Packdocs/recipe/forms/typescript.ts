import type { RunnersView, ServerView, Setting } from '../../../../views/recipe-model.js';
import { bracketed, dottedPath, expression, IDENTIFIER, indented, literal, toJson, type Syntax } from './expression.js';
import { callsOf, lines, usesScratch, type Script } from './script.js';

const INDENT = '  ';

const HELPERS = {
  text: `function text(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}`,
  field: `// A path goes on into a text that holds JSON.
function field(value: any, ...path: (string | number)[]): any {
  return path.reduce((at, key) => (typeof at === "object" && key in at ? at : json(at.result ?? at))[key], value);
}`,
  variable: `function variable(name: string, fallback?: string): string {
  const value = process.env[name] || fallback;
  if (value === undefined) throw new Error("Set the variable " + name + ".");
  return value;
}`,
};

// A plain `__proto__` key would set the prototype.
const key = (name: string): string =>
  name === '__proto__' ? '["__proto__"]' : IDENTIFIER.test(name) ? name : toJson(name);

function setting(pieces: Setting): string {
  const written = pieces.map((piece) => {
    if (typeof piece === 'string') return toJson(piece);
    if ('scratch' in piece) return 'scratch';
    return `variable(${toJson(piece.variable)}${piece.fallback === undefined ? '' : `, ${toJson(piece.fallback)}`})`;
  });
  return written.join(' + ') || '""';
}

function settings(entries: Record<string, Setting>): string {
  const written = Object.entries(entries).map(([name, value]) => `${key(name)}: ${setting(value)}`);
  return bracketed('{', written, '}', INDENT);
}

function transportOf(server: ServerView): { imports: string; transport: string } {
  if ('url' in server) {
    const name = server.isSse ? 'SSEClientTransport' : 'StreamableHTTPClientTransport';
    const hasHeaders = Object.keys(server.headers).length > 0;
    const options = hasHeaders ? [`{requestInit: {headers: ${settings(server.headers)}}}`] : [];
    return {
      imports: `import { Client, ${name} } from "@modelcontextprotocol/client";`,
      transport: bracketed(`new ${name}(`, [`new URL(${setting(server.url)})`, ...options], ')', INDENT),
    };
  }
  const [program, ...args] = server.command.map(setting);
  const options = [
    `command: ${program}`,
    `args: ${bracketed('[', args, ']', INDENT)}`,
    ...(Object.keys(server.env).length > 0 ? [`env: ${settings(server.env)}`] : []),
    ...(server.folder ? [`cwd: ${toJson(server.folder)}`] : []),
  ];
  return {
    imports: `import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";`,
    transport: bracketed('new StdioClientTransport({', options, '})', INDENT),
  };
}

function callHelper({ envelope }: RunnersView): string {
  const inside = envelope?.path.map((name) => `?.[${toJson(name)}]`).join('');
  const kept = envelope?.kept.map((name) => `${key(name)}: output[${toJson(name)}], `).join('');
  const unwrapped = kept ? `inner?.constructor === Object ? {${kept}...inner} : (inner ?? output)` : 'inner ?? output';
  return `async function call(name: string, input: Record<string, unknown>): Promise<any> {
  const result = await client.callTool({ name, arguments: input });
  const texts = result.content.flatMap((block) => (block.type === "text" ? [block.text] : []));
  const values = texts.map(json).filter((value) => value !== undefined);
  const parsed = values.length === 1 ? values[0] : values.length === texts.length ? values : texts.join("\\n");
  const output: any = result.structuredContent ?? (texts.length > 0 ? parsed : result.content);
  console.log(name, JSON.stringify(output, null, 2));
  if (result.isError) throw new Error(name + " failed.");
${envelope ? `  const inner = output${inside};\n  return ${unwrapped};` : '  return output;'}
}

function json(text: string): any {
  try {
    return /^\\s*[[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}`;
}

function scratchFolder({ view: { files } }: Script, syntax: Syntax): string {
  return lines([
    'const scratch = realpathSync(mkdtempSync(join(tmpdir(), "recipe-")));',
    Object.keys(files).length > 0 &&
      `for (const [path, content] of Object.entries(${literal(files, syntax)})) {
  mkdirSync(join(scratch, path, ".."), { recursive: true });
  writeFileSync(join(scratch, path), content);
}`,
  ]);
}

export function typescriptScript(script: Script): string {
  const { view, server, inputs } = script;
  const used = new Set<keyof typeof HELPERS>();
  const use = (helper: keyof typeof HELPERS, args: string[]): string => {
    used.add(helper);
    return `${helper}(${args.join(', ')})`;
  };
  const syntax: Syntax = {
    indent: INDENT,
    key,
    constant: String,
    text: (value) => use('text', [value]),
    reference({ root, step, path, text }) {
      const start = root + dottedPath(step === undefined ? [] : [step]);
      const keys = path.map((name) => toJson(name));
      return view.runners.intoText.includes(text) ? use('field', [start, ...keys]) : start + dottedPath(path);
    },
  };
  const calls = callsOf(view).map(({ id, pack, input, expectError }) => {
    const call = `call(${toJson(pack.label)}, ${expression(input, syntax)})`;
    return expectError === undefined ? `steps${dottedPath([id])} = await ${call};` : `await assert.rejects(${call});`;
  });
  const { imports, transport } = transportOf(server);
  if (transport.includes('variable(')) used.add('variable');
  const hasScratch = usesScratch(script);
  const writers = Object.keys(view.files).length > 0 ? ', mkdirSync, writeFileSync' : '';
  const header = lines([
    callsOf(view).some(({ expectError }) => expectError !== undefined) && 'import assert from "node:assert";',
    hasScratch &&
      `import { mkdtempSync, realpathSync${writers} } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";`,
    imports,
  ]);
  const sections = [
    header,
    view.inputs.length > 0 && `const inputs = ${literal(inputs, syntax)};`,
    hasScratch && scratchFolder(script, syntax),
    `const client = new Client({name: "recipe", version: "1"}, {versionNegotiation: {mode: "auto"}});
await client.connect(${transport});`,
    `const steps: Record<string, any> = {};
try {
${indented(lines(calls), INDENT)}
} finally {
  await client.close();
}`,
    callHelper(view.runners),
    ...Array.from(used, (helper) => HELPERS[helper]),
  ];
  return `${lines(sections, '\n\n')}\n`;
}
