import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { onTestFinished } from 'vitest';
import { BIN } from '../support/project.js';

/** Marks the cursor in a text. */
const CURSOR = '‸';

/** Starts `packdocs lsp` from another folder, as an editor does, and speaks the protocol to it. */
export async function openEditor(root) {
  const child = spawn(process.execPath, [BIN, 'lsp', '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill());
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const [published, texts, messages] = [new Map(), new Map(), []];
  const uriOf = (file) => pathToFileURL(join(root, file)).href;
  const fileOf = (uri) => relative(root, fileURLToPath(uri));
  connection.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) =>
    published.set(fileOf(uri), diagnostics),
  );
  connection.onNotification('window/showMessage', ({ message }) => messages.push(message));
  connection.listen();
  await connection.sendRequest('initialize', { processId: null, rootUri: uriOf(''), capabilities: {} });
  await connection.sendNotification('initialized', {});

  const documentOf = (file) => TextDocument.create(uriOf(file), 'markdown', 1, texts.get(file));
  const editor = {
    messages,
    async type(file, text = readFileSync(join(root, file), 'utf8')) {
      const [textDocument, isOpen] = [{ uri: uriOf(file), languageId: 'markdown', version: 1, text }, texts.has(file)];
      texts.set(file, text);
      await connection.sendNotification(`textDocument/did${isOpen ? 'Change' : 'Open'}`, {
        textDocument,
        contentChanges: [{ text }],
      });
    },
    async close(file) {
      texts.delete(file);
      await connection.sendNotification('textDocument/didClose', { textDocument: { uri: uriOf(file) } });
    },
    async saved(file) {
      await editor.type(file);
      await connection.sendNotification('textDocument/didSave', { textDocument: { uri: uriOf(file) } });
    },
    changedOnDisk: (file) =>
      connection.sendNotification('workspace/didChangeWatchedFiles', { changes: [{ uri: uriOf(file), type: 2 }] }),
    /** A request is answered only after the findings have been sent. */
    async diagnostics() {
      await connection.sendRequest('textDocument/hover', {
        textDocument: { uri: 'untitled:1' },
        position: { line: 0, character: 0 },
      });
      return [...published].sort().flatMap(([file, found]) => found.map((diagnostic) => ({ file, ...diagnostic })));
    },
    findings: async () =>
      (await editor.diagnostics()).map(({ file, range, code }) => `${file}:${range.start.line + 1} ${code}`),
    async ask(method, file, text) {
      await editor.type(file, text.replace(CURSOR, ''));
      const position = documentOf(file).positionAt(text.indexOf(CURSOR));
      const [textDocument, range] = [{ uri: uriOf(file) }, { start: position, end: position }];
      return connection.sendRequest(`textDocument/${method}`, {
        textDocument,
        position,
        range,
        context: { diagnostics: [] },
      });
    },
    async apply(file, edits) {
      await editor.type(file, TextDocument.applyEdits(documentOf(file), edits));
      return texts.get(file);
    },
    async quit() {
      await connection.sendRequest('shutdown');
      void connection.sendNotification('exit');
      return new Promise((resolve) => child.on('exit', resolve));
    },
    uriOf,
  };
  return editor;
}
