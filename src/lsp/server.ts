// The language server. It shows what `check` finds, and starts no server and no recipe.
import { fileURLToPath, pathToFileURL } from 'node:url';
import {
  CodeActionKind,
  createConnection,
  DidChangeWatchedFilesNotification,
  MarkupKind,
  TextDocuments,
  TextDocumentSyncKind,
  type Connection,
  type InitializeParams,
  type ServerCapabilities,
  type TextDocumentPositionParams,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { packageVersion } from '../base/package-root.js';
import { relativePath } from '../base/paths.js';
import { TextFile } from '../base/text-file.js';
import type { Store } from '../cache/cache.js';
import type { ProjectOptions } from '../check/project.js';
import { serversOf } from '../config/load.js';
import { isRecipeFile } from '../recipes/files.js';
import { complete } from './complete.js';
import { Cursor } from './cursor.js';
import { actionsFor } from './findings.js';
import { describe, targetsAt } from './hover.js';
import { locationOf, rangeOf } from './places.js';
import { Publisher } from './publisher.js';
import { Workspace } from './workspace.js';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  hoverProvider: true,
  definitionProvider: true,
  completionProvider: { triggerCharacters: ['`', '.', '"'] },
};

const NEVER_READ = /\/(?:\.git|node_modules)\//;

const pathOf = (uri: string): string | undefined => (uri.startsWith('file:') ? fileURLToPath(uri) : undefined);

function followEdits(
  connection: Connection,
  documents: TextDocuments<TextDocument>,
  workspace: Workspace,
  publisher: Publisher,
): void {
  const edited = (uri: string, text?: string): void => {
    const path = pathOf(uri);
    if (path === undefined) return;
    workspace.edit(path, text);
    // Editors escape the signs in an address in more ways than one.
    publisher.forget(pathToFileURL(path).href);
    publisher.refresh();
  };
  const diskChanged = (): void => {
    workspace.diskChanged();
    publisher.refresh();
  };
  documents.onDidChangeContent(({ document }) => edited(document.uri, document.getText()));
  documents.onDidClose(({ document }) => edited(document.uri));
  documents.onDidSave(diskChanged);
  connection.onDidChangeWatchedFiles(({ changes }) => {
    if (changes.some(({ uri }) => !NEVER_READ.test(uri))) diskChanged();
  });
}

function answerRequests(
  connection: Connection,
  documents: TextDocuments<TextDocument>,
  workspace: Workspace,
  publisher: Publisher,
): void {
  async function pageAt(uri: string): Promise<{ root: string; source: TextFile } | undefined> {
    await publisher.settled;
    const [path, text, root] = [pathOf(uri), documents.get(uri)?.getText(), workspace.project?.config.root];
    if (path === undefined || text === undefined || root === undefined) return undefined;
    return { root, source: new TextFile(relativePath(root, path), text) };
  }

  /** In a source file, the language's own server answers. */
  async function cursorAt({
    textDocument: { uri },
    position,
  }: TextDocumentPositionParams): Promise<Cursor | undefined> {
    const source = (await pageAt(uri))?.source;
    if (!source || workspace.project!.sources.includes(source.file)) return undefined;
    const { config } = workspace.project!;
    const catalogs = workspace.serversOf(source.file).map(({ truth }) => truth.catalog);
    const isInRecipe = [config, ...serversOf(config)].some((it) => isRecipeFile(it, source.file));
    return new Cursor(source, documents.get(uri)!.offsetAt(position), catalogs, isInRecipe);
  }

  connection.onCodeAction(async ({ textDocument: { uri }, range }) => {
    const page = await pageAt(uri);
    if (!page) return [];
    return publisher.findings
      .filter(
        ({ file, line, endLine }) =>
          file === page.source.file && line <= range.end.line + 1 && endLine > range.start.line,
      )
      .flatMap((finding) => actionsFor(page.root, uri, page.source, finding));
  });
  connection.onHover(async (request) => {
    const cursor = await cursorAt(request);
    const value = (cursor ? targetsAt(cursor) : []).map(({ subject }) => describe(subject)).join('\n\n---\n\n');
    return value ? { contents: { kind: MarkupKind.Markdown, value } } : null;
  });
  connection.onDefinition(async (request) => {
    const cursor = await cursorAt(request);
    const targets = cursor ? targetsAt(cursor) : [];
    return targets.flatMap(({ source }) => (source ? locationOf(workspace.project!.config.root, source) : []));
  });
  connection.onCompletion(async (request) => {
    const cursor = await cursorAt(request);
    if (!cursor) return [];
    const { typed, items } = complete(cursor);
    const range = rangeOf(cursor.source.span(cursor.offset - typed.length, cursor.offset));
    return items.map((item) => ({ ...item, textEdit: { range, newText: item.label } }));
  });
}

function folderOf({ workspaceFolders, rootUri }: InitializeParams): string {
  return pathOf(workspaceFolders?.[0]?.uri ?? rootUri ?? '') ?? process.cwd();
}

/** Serves on standard input and output, until the editor ends it. */
export function serveLanguage(options: ProjectOptions, storeFor: (root?: string) => Store | undefined): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  documents.listen(connection);
  connection.onInitialize((client) => {
    const folder = folderOf(client);
    const onProgress = (message: string): void => connection.console.info(message);
    const project = { ...options, root: options.root ?? (options.config ? undefined : folder), onProgress };
    const workspace = new Workspace(project, storeFor(project.root));
    const publisher = new Publisher(connection, workspace, project.root ?? folder);
    followEdits(connection, documents, workspace, publisher);
    answerRequests(connection, documents, workspace, publisher);
    connection.onInitialized(() => {
      if (client.capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration)
        void connection.client.register(DidChangeWatchedFilesNotification.type, {
          watchers: [{ globPattern: '**/*' }],
        });
      publisher.refresh();
    });
    connection.onShutdown(() => workspace.save());
    return { capabilities: CAPABILITIES, serverInfo: { name: 'packdocs', version: packageVersion() } };
  });
  connection.listen();
}
