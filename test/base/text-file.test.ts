import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MIB } from '../../src/base/limits.js';
import { readTextFile, TextFile } from '../../src/base/text-file.js';
import { createProject } from '../support/project.js';

const utf16 = Buffer.from('\uFEFFcafé\r\n', 'utf16le');

test.each([
  ['UTF-8', Buffer.from('café\r\n')],
  ['UTF-8 with a byte-order mark', Buffer.from('\uFEFFcafé\r\n')],
  ['UTF-16LE', utf16],
  ['UTF-16BE', Buffer.from(utf16).swap16()],
])('reads %s and writes the same bytes back', (_, bytes) => {
  const file = TextFile.decode('a.md', bytes);
  expect(file.text).toBe('café\r\n');
  expect(file.encode(file.text)).toEqual(bytes);
});

test('an edit of a file in a legacy encoding keeps its other bytes', () => {
  const file = TextFile.decode('a.md', Buffer.from('Café: 20 packs, 900 °C\r\n', 'latin1'));
  expect(file.text).toBe('Caf\uFFFD: 20 packs, 900 \uFFFDC\r\n');
  expect(file.encode(file.text.replace('20', '5'))).toEqual(Buffer.from('Café: 5 packs, 900 °C\r\n', 'latin1'));
});

test('a NUL is a character like any other', () => {
  expect(TextFile.decode('a.ts', Buffer.from('"a\0b"')).text).toBe('"a\0b"');
});

test('any bytes survive a round trip', () => {
  const property = fc.property(fc.uint8Array(), (array) => {
    const file = TextFile.decode('a.md', Buffer.from(array));
    expect(file.encode(file.text)).toEqual(Buffer.from(array));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('counts lines alike under every line ending', () => {
  const file = new TextFile('a.md', 'one\r\ntwo\rthree\nfour');
  expect([1, 2, 3, 4].map((line) => file.lineText(line))).toEqual(['one', 'two', 'three', 'four']);
  expect(file.span(10, 13)).toEqual({ file: 'a.md', line: 3, column: 2, endLine: 3, endColumn: 5 });
});

test.each([
  ['absent.md', 'absent.md: The file does not exist.'],
  ['folder', 'folder: This is not a file.'],
  ['large.md', 'large.md: The file is 5 MiB, over the limit of 2 MiB.'],
])('refuses %s', (file, message) => {
  const root = createProject({ 'folder/a': '', 'large.md': 'x'.repeat(5 * MIB) });
  expect(() => readTextFile(root, file)).toThrow(message);
});
