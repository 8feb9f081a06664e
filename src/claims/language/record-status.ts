import type { Block, Document } from '../document/model.js';
import type { Token } from '../document/passage.js';
import { tokenOf } from './patterns.js';

const UNDECIDED = String.raw`(proposed|draft|planned)\b(?![ ,;(]+(?:accepted|superseded|implemented))`;
const STATUS_LINE = new RegExp(String.raw`^\W*status\W{1,6}${UNDECIDED}`, 'dim');
const STATUS_ALONE = new RegExp(String.raw`^\W*${UNDECIDED}`, 'di');

/** A record's status stands at its top. */
const STATUS_WITHIN = 12;

function statusOf(block: Block): Token | undefined {
  if (block.type === 'table')
    return (
      block.rows
        .map(([title, cell]) => /^\W*status\W*$/i.test(title?.text ?? '') && tokenOf(cell, STATUS_ALONE))
        .find(Boolean) || undefined
    );
  if (block.type !== 'paragraph' && block.type !== 'item') return undefined;
  const isUnderStatus = block.previous?.type === 'heading' && /^\W*status\W*$/i.test(block.previous.passage.text);
  return tokenOf(block.passage, isUnderStatus ? STATUS_ALONE : STATUS_LINE);
}

/** The "Proposed" or "Draft" of a decision record, in its front matter, a line, a row or a section of its own. */
export function undecidedStatusOf({ blocks, frontMatter }: Document): Token | undefined {
  const inFrontMatter = frontMatter?.lines.map((line) => tokenOf(line, STATUS_LINE)) ?? [];
  return [...blocks.slice(0, STATUS_WITHIN).map(statusOf), ...inFrontMatter].find(Boolean);
}
