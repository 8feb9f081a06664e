import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findFiles } from '../../../src/base/globs.js';
import { isSourceFile } from '../../../src/extract/source-files.js';
import { REPO } from '../../support/project.js';
import { extract, outlineOf } from '../support.js';

const DIALECTS = ['rmcp', 'rust-mcp-sdk', 'built-tool', 'csharp-sdk', 'jvm-annotations', 'kotlin-sdk'];

function filesOf(dialect, change = (text) => text) {
  const root = join(REPO, 'test/fixtures/dialects', dialect);
  return Object.fromEntries(
    findFiles(root, ['**']).map((file) => [file, change(readFileSync(join(root, file), 'utf8'))]),
  );
}

test.each(DIALECTS)('the %s project reads the same as Windows saves it', async (dialect) => {
  const saved = await extract(filesOf(dialect, (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`));
  expect(saved.catalog).toEqual((await extract(filesOf(dialect))).catalog);
});

test.each(DIALECTS)('the %s project, cut off anywhere, gives none but its own tools', async (dialect) => {
  const namesOf = async (files) => (await extract(files)).catalog.packs.map(({ name }) => name);
  const whole = await namesOf(filesOf(dialect));
  for (const share of [0.3, 0.5, 0.7, 0.9]) {
    const files = filesOf(dialect);
    for (const file of Object.keys(files).filter(isSourceFile))
      files[file] = files[file].slice(0, share * files[file].length);
    // A struct is a tool where no `tool_box!` is left to say otherwise.
    expect([...whole, 'free_bird']).toEqual(expect.arrayContaining(await namesOf(files)));
  }
});

const QUARKUS = 'import io.quarkiverse.mcp.server.Tool;\n';

test.each([
  ['lib.rs', 'use rmcp::tool;\nimpl A {\n#[tool]\nfn count(&self) { let = ; }\n#[tool]\nfn ring(&self) {}\n}'],
  ['A.cs', 'class A {\n[McpServerTool] void Count() { var = = 1; }\n[McpServerTool] void Ring() {}\n}'],
  ['A.java', `${QUARKUS}class A {\n@Tool void count() { int = ; }\n@Tool void ring() {}\n}`],
  ['A.kt', `${QUARKUS}class A {\n@Tool\nfun count() {\nval = \n}\n@Tool\nfun ring() {}\n}\n`],
])('a syntax error in a handler of %s loses no tool', async (file, text) => {
  expect(await outlineOf({ [file]: text })).toEqual(['count()', 'ring()']);
});

const deep = (open, close) => open.repeat(3000) + close.repeat(3000);

test.each([
  ['lib.rs', `fn all() { json!({"name": "count", "inputSchema": ${deep('[', ']')}}); }`],
  ['A.cs', `class A { object All() => new { name = "count", inputSchema = ${deep('F(', ')')} }; }`],
  ['A.java', `class A { Object all() { return Map.of("name", "count", "inputSchema", ${deep('f(', ')')}); } }`],
  ['A.kt', `fun all() = mapOf("name" to "count", "inputSchema" to ${deep('f(', ')')})\n`],
])('a schema nested thousands deep in %s is unknown', async (file, text) => {
  expect(await outlineOf({ [file]: text })).toEqual(['count(unknown)']);
});

test('tests and the output of a build are not source', () => {
  const source = [
    'src/contests.rs',
    'src/target.rs',
    'Tools/RunTestsTool.cs',
    'Tools/Tests/RunTool.cs',
    'src/main/java/build/A.java',
    'src/jvmMain/A.kt',
  ];
  const others = [
    'src/tests.rs',
    'target/debug/a.rs',
    'A.Tests/A.cs',
    'obj/A.cs',
    'src/test/A.java',
    'src/jvmTest/A.kt',
    'build.gradle.kts',
  ];
  expect([...source, ...others].filter(isSourceFile)).toEqual(source);
});
