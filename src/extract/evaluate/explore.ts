import { posix } from 'node:path';
import type { TextFile } from '../../base/text-file.js';
import { contains, textAt, type Place } from '../languages/syntax.js';
import { appendTo, type EntryPoint, type Machine } from './machine.js';
import type { Modules } from './modules.js';
import { force } from './values.js';

/** How many levels of callers are sought above the code that registers. */
const MAX_CLIMB = 6;

/** Beyond this many files, a name is a common word, and its mentions say nothing about who calls it. */
const MAX_MENTIONS = 40;

const STARTS_PROGRAM = /^(main|init)$/;

/** A nameless function that serves one request does not set a server up, and following it is costly. */
const HANDLER = /^(async |func)?\s*\(\s*_?(ctx|req|request|w)\b/;

function mayCall(code: string, mention: RegExp): boolean {
  if (HANDLER.test(code)) return false;
  return Array.from(code.matchAll(mention)).some(({ index }) => {
    const before = code.slice(code.lastIndexOf('\n', index) + 1, index);
    const isInProse = /(^|\s)(\/\/|#|\/\*)|^\s*\* /.test(before) || before.split('"').length % 2 === 0;
    return !isInProse;
  });
}

/**
 * Runs all code in the given files that may register something. Its callers run first, since they hold its
 * arguments and its conditions; what no caller reaches is run with unknown arguments.
 */
export class Explorer {
  readonly #visited = new Set<EntryPoint>();
  readonly #climbed = new Set<string>();
  #filesByWord?: Map<string, TextFile[]>;

  constructor(
    private readonly sources: TextFile[],
    private readonly modules: Modules,
    private readonly machine: Machine,
  ) {}

  explore(seeds: TextFile[], isWanted: (at: Place) => boolean): void {
    for (const { file } of seeds) this.modules.load(file);
    // Running one entry point may offer more, in any file.
    for (let before = -1; before < this.#visited.size;) {
      before = this.#visited.size;
      for (const source of seeds) this.#visitAll(source, isWanted, 0);
    }
  }

  #visitAll(source: TextFile, isWanted: (at: Place) => boolean, height: number): void {
    for (const entry of this.machine.entryPoints.get(source) ?? []) {
      if (!this.#visited.has(entry) && !entry.hasRun() && isWanted(entry.at)) this.#visit(entry, height);
    }
  }

  #visit(entry: EntryPoint, height: number): void {
    this.#visited.add(entry);
    if (entry.name && height < MAX_CLIMB && !STARTS_PROGRAM.test(entry.name))
      this.#runCallers(entry.name, entry.at, height + 1);
    if (!entry.hasRun()) entry.run();
  }

  #runCallers(name: string, at: Place, height: number): void {
    const key = `${posix.dirname(at.source.file)}\0${name}`;
    const mention = new RegExp(`(?<![\\w$])${name.replace(/[^\w]/g, '\\$&')}(?![\\w$])`, 'g');
    const files = this.#climbed.has(key) ? [] : this.#filesWith(name);
    this.#climbed.add(key);
    for (const source of files.length > MAX_MENTIONS && !/tool|pack|regist/i.test(name) ? [] : files) {
      this.modules.load(source.file);
      this.#visitAll(source, (caller) => !contains(caller, at) && mayCall(textAt(caller), mention), height);
    }
    for (const call of this.machine.postponed.get(name)?.splice(0) ?? []) force(call);
  }

  #filesWith(word: string): TextFile[] {
    if (!this.#filesByWord) {
      this.#filesByWord = new Map();
      for (const source of this.sources) {
        for (const found of new Set(source.text.match(/[\w$]+/g))) appendTo(this.#filesByWord, found, source);
      }
    }
    return this.#filesByWord.get(word) ?? [];
  }
}
