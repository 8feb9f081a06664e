import {
  DiagnosticSeverity,
  MessageType,
  ShowMessageNotification,
  type Connection,
  type Diagnostic,
} from 'vscode-languageserver';
import { FileError, messageOf, PackdocsError } from '../base/errors.js';
import { groupBy } from '../base/group-by.js';
import { atLine, type Finding } from '../verdicts/model.js';
import { diagnosticOf } from './findings.js';
import { rangeOf, uriOf } from './places.js';
import type { Workspace } from './workspace.js';

/** Checks the workspace whenever it has changed, one check at a time, and sends the editor what differs. */
export class Publisher {
  findings: Finding[] = [];
  /** Resolves once the findings are those of the text as it now is. */
  settled: Promise<void> = Promise.resolve();
  #isQueued = false;
  #sent = new Map<string, string>();
  #lastNotice?: string;

  constructor(
    private readonly connection: Connection,
    private readonly workspace: Workspace,
    /** Where a fault's file lies while there is no project to ask. */
    private readonly folder: string,
  ) {}

  /** Keystrokes that come during a check share the next one. */
  refresh(): void {
    if (this.#isQueued) return;
    this.#isQueued = true;
    this.settled = this.settled.then(async () => {
      await new Promise(setImmediate);
      this.#isQueued = false;
      this.#send(await this.#diagnose());
    });
  }

  async #diagnose(): Promise<Map<string, Diagnostic[]>> {
    try {
      this.findings = await this.workspace.check();
      const { config, servers } = this.workspace.project!;
      const isPartial = servers.some(({ isSkipped }) => isSkipped);
      this.#tell(
        isPartial
          ? 'No server is started here. Give the config a "source" or a "snapshot" to have names checked.'
          : undefined,
      );
      const byUri = groupBy(this.findings, ({ file }) => uriOf(config.root, file));
      return new Map(Array.from(byUri, ([uri, found]) => [uri, found.map((it) => diagnosticOf(config.root, it))]));
    } catch (error) {
      this.findings = [];
      this.#tell(messageOf(error));
      if (!(error instanceof PackdocsError)) this.connection.console.error(String((error as Error).stack));
      if (!(error instanceof FileError)) return new Map();
      const range = rangeOf(atLine({ file: error.file, line: error.line ?? 1 }));
      const diagnostic = { range, severity: DiagnosticSeverity.Error, source: 'packdocs', message: error.reason };
      return new Map([[uriOf(this.folder, error.file), [diagnostic]]]);
    }
  }

  #tell(notice: string | undefined): void {
    if (notice !== undefined && notice !== this.#lastNotice)
      void this.connection.sendNotification(ShowMessageNotification.type, {
        type: MessageType.Warning,
        message: `packdocs: ${notice}`,
      });
    this.#lastNotice = notice;
  }

  /** The next findings for this file are sent though they are the same, since the editor may have moved or dropped them. */
  forget(uri: string): void {
    this.#sent.set(uri, '');
  }

  #send(byUri: Map<string, Diagnostic[]>): void {
    const sent = new Map<string, string>();
    for (const uri of new Set([...this.#sent.keys(), ...byUri.keys()])) {
      const diagnostics = byUri.get(uri) ?? [];
      const written = JSON.stringify(diagnostics);
      if (written !== this.#sent.get(uri)) void this.connection.sendDiagnostics({ uri, diagnostics });
      if (diagnostics.length > 0) sent.set(uri, written);
    }
    this.#sent = sent;
  }
}
