import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { BIN, emptyCache, flagsOf, type Subject } from './jobs.js';
import { median } from './measure.js';

const TYPED = 'Then see it.';

/** The median seconds from a typed character to the findings of its page, over a few words in each page. */
export async function timeKeystrokes(subject: Subject, pages: readonly string[], scratch: string): Promise<number> {
  const env = { ...process.env, ...emptyCache(scratch) };
  const server = spawn(process.execPath, [BIN, 'lsp', ...flagsOf(subject)], {
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const editor = createMessageConnection(new StreamMessageReader(server.stdout), new StreamMessageWriter(server.stdin));
  editor.listen();
  const findingsAfter = (method: string, uri: string, text: string): Promise<void> =>
    new Promise((resolve) => {
      editor.onNotification(
        'textDocument/publishDiagnostics',
        (found: { uri: string }) => void (found.uri === uri && resolve()),
      );
      void editor.sendNotification(method, {
        textDocument: { uri, text, version: 1, languageId: 'markdown' },
        contentChanges: [{ text }],
      });
    });
  try {
    await editor.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {} });
    const seconds: number[] = [];
    for (const page of pages) {
      const path = join(subject.root, page);
      const [uri, text] = [pathToFileURL(path).href, readFileSync(path, 'utf8')];
      await findingsAfter('textDocument/didOpen', uri, text);
      for (let length = 1; length <= TYPED.length; length += 1) {
        const start = performance.now();
        await findingsAfter('textDocument/didChange', uri, `${text}\n${TYPED.slice(0, length)}`);
        seconds.push((performance.now() - start) / 1000);
      }
    }
    return median(seconds);
  } finally {
    editor.dispose();
    server.kill();
  }
}
