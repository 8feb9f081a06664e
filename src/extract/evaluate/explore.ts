import { posix } from 'node:path';
import { appendTo } from '../../base/group-by.js';
import type { TextFile } from '../../base/text-file.js';
import { escapeRegExp } from '../../base/wildcard.js';
import { contains, textAt, type Place } from '../languages/syntax.js';
import { HANDLER_NAME, type EntryPoint, type Machine } from './machine.js';
import type { Modules } from './modules.js';
import { force } from './values.js';

/** How many levels of callers are sought above the code that registers. */
const MAX_CLIMB = 5;

/** After this many searches through the text, an index of words is the cheaper way. */
const MAX_SEARCHES = 50;

/** Beyond this many files, a name is a common word, and its mentions say nothing about who calls it. */
const MAX_MENTIONS = 40;

/** Above the first caller, only functions with such names are followed further. */
const SETS_UP = /tool|pack|regist|server|mcp|setup|install/i;

const STARTS_PROGRAM = /^(main|init)$/;

/** A function that serves one request does not set a server up, and following it is costly. */
const HANDLER = /^(async )?(func|def \w+)?\s*\(\s*_?(ctx|req|request|w)\b/;

/** Nor does one that reports on the tools. */
const REPORTER_NAME = /(doc(s|umentation)?|readme)$|^(print|generate)/i;

function mayCall({ name = '', at }: EntryPoint, mention: RegExp): boolean {
  const code = textAt(at);
  if (HANDLER.test(code) || HANDLER_NAME.test(name) || REPORTER_NAME.test(name)) return false;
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
  readonly #seenCode = new Set<Place>();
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
      for (const source of seeds) this.#visitAll(source, ({ at }) => isWanted(at), 0);
    }
  }

  #visitAll(source: TextFile, isWanted: (entry: EntryPoint) => boolean, height: number): void {
    for (const entry of this.machine.entryPoints.get(source) ?? []) {
      if (!this.#visited.has(entry) && !entry.hasRun() && isWanted(entry)) this.#visit(entry, height);
    }
  }

  #visit(entry: EntryPoint, height: number): void {
    this.#visited.add(entry);
    this.#seenCode.add(entry.at);
    const { name } = entry;
    if (name) this.#makePostponedCalls(name);
    const isWorthClimbing = name && !STARTS_PROGRAM.test(name) && (height === 0 || SETS_UP.test(name));
    if (isWorthClimbing && height < MAX_CLIMB) this.#runCallers(name, entry, height + 1);
    if (!entry.hasRun()) entry.run();
  }

  #runCallers(name: string, { at, isSpent }: EntryPoint, height: number): void {
    const key = `${posix.dirname(at.source.file)}\0${name}`;

    const mention = new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?=\\s*[(,)[\\]};<.]|\\s*$)`, 'gm');
    const files = this.#climbed.has(key) ? [] : this.#filesWith(name);
    this.#climbed.add(key);
    for (const source of files.length > MAX_MENTIONS && !/tool|pack/i.test(name) ? [] : files) {
      this.#makePostponedCalls(name);
      if (isSpent?.()) return;
      if (source.text.search(mention) < 0) continue;
      this.modules.load(source.file);
      const isCaller = (caller: EntryPoint): boolean =>
        !isSpent?.() && !this.#seenCode.has(caller.at) && !contains(caller.at, at) && mayCall(caller, mention);
      this.#visitAll(source, isCaller, height);
    }
    this.#makePostponedCalls(name);
  }

  #makePostponedCalls(name: string): void {
    for (const call of this.machine.postponed.get(name)?.splice(0) ?? []) force(call);
  }

  #filesWith(word: string): TextFile[] {
    if (this.#climbed.size < MAX_SEARCHES) return this.sources.filter(({ text }) => text.includes(word));
    if (!this.#filesByWord) {
      this.#filesByWord = new Map();
      for (const source of this.sources) {
        for (const found of new Set(source.text.match(/[\w$]+/g))) appendTo(this.#filesByWord, found, source);
      }
    }
    return this.#filesByWord.get(word) ?? [];
  }
}
