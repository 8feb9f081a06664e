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
  ['Latin-1', Buffer.from('café\r\n', 'latin1')],
])('reads %s and writes the same bytes back', (_, bytes) => {
  const file = TextFile.decode('a.md', bytes);
  expect(file.text).toBe('café\r\n');
  expect(file.encode(file.text)).toEqual(bytes);
});

test('any bytes that are not binary survive a round trip', () => {
  const property = fc.property(fc.uint8Array({ min: 1 }), (array) => {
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
  ['binary.md', 'binary.md: This is a binary file, not text.'],
  ['large.md', 'large.md: The file is 5 MiB, over the limit of 2 MiB.'],
])('refuses %s', (file, message) => {
  const root = createProject({ 'folder/a': '', 'binary.md': Buffer.from([1, 0, 2]), 'large.md': 'x'.repeat(5 * MIB) });
  expect(() => readTextFile(root, file)).toThrow(message);
});
