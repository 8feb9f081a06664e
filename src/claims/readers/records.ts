import type { Config } from '../../config/load.js';
import type { Doc } from '../doc.js';
import { passagesOf, type Block } from '../document/model.js';
import type { Passage, Token } from '../document/passage.js';

export interface RecordClaim {
  kind: 'record';
  token: Token;
  /**
   * `declaration`: it leads a heading or a row's first cell. `label`: it stands there after other words or as a link,
   * which may declare it ("The kiln log (SRC-1)") or only refer to it ("Notes on SRC-1", a row of an index).
   */
  role: 'declaration' | 'label' | 'citation';
}

/** A number, an emoji or a bracket may come before the id. */
const LEAD_IN = /^\P{L}*$/u;

/** Matches whole ids only: `SRC-1` is not in `SRC-12` or `MY-SRC-1`. */
function idPattern(pattern: string): RegExp {
  // As a regular expression, `SRC-*` would match no id at all, and nothing would be checked.
  const body = pattern.replace(/^\^|\$$/g, '').replace(/^([\w-]+-)\*$/, String.raw`$1\w+(?:-\w+)*`);
  return new RegExp(String.raw`(?<!\w-?)(?:${body})(?<!-)(?!-?\w)`, 'g');
}

function* readIds(passage: Passage, patterns: RegExp[], canDeclare: boolean): Iterable<RecordClaim> {
  const matches = patterns.flatMap((pattern) => [...passage.text.matchAll(pattern)]);
  const ids = new Map(matches.map(({ 0: id, index }) => [index, id]));
  for (const [index, id] of ids) {
    if (id === '') continue;
    const token = passage.token(index, index + id.length);
    if (!canDeclare) yield { kind: 'record', token, role: 'citation' };
    else if (matches.some((other) => other.index < index)) yield { kind: 'record', token, role: 'citation' };
    else {
      const leads = LEAD_IN.test(passage.text.slice(0, index)) && !passage.markAt(index, 'link');
      yield { kind: 'record', token, role: leads ? 'declaration' : 'label' };
    }
  }
}

function declaringPassages(block: Block): Set<Passage | undefined> {
  if (block.type === 'table') return new Set(block.rows.slice(1).map(([firstCell]) => firstCell));
  return new Set(block.type === 'heading' ? [block.passage] : []);
}

/** Every id that the config's `records` match. Only the first id of a heading or a first cell can declare. */
export function* readRecords(doc: Doc, config: Config): Iterable<RecordClaim> {
  if (config.records.length === 0) return;
  const patterns = config.records.map(idPattern);
  for (const line of doc.frontMatter?.lines ?? []) yield* readIds(line, patterns, false);
  for (const block of doc.blocks) {
    const declaring = declaringPassages(block);
    for (const passage of passagesOf(block)) yield* readIds(passage, patterns, declaring.has(passage));
  }
}
