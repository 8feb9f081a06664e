import { perObject } from '../../base/remember.js';
import type { Block, Heading, Item, Paragraph } from '../document/model.js';
import type { Passage } from '../document/passage.js';
import { lastSentence } from './sentences.js';

/** The paragraph or heading just before a block, the item that it opens, or one that announces it from just above. */
export function leadInOf({ previous, item }: Block): Paragraph | Heading | Item | undefined {
  if (!previous) return item;
  if (previous.type === 'list') {
    const last = previous.items.at(-1);
    return last?.children.length === 0 && last.passage.text.endsWith(':') ? last : undefined;
  }
  return previous.type === 'paragraph' || previous.type === 'heading' ? previous : undefined;
}

const lastWordsOf = perObject(({ text }: Passage): string => {
  const sentence = lastSentence(text);
  const line = sentence.slice(sentence.lastIndexOf('\n') + 1).trim();
  return /^[A-Z]/.test(line) ? line : sentence;
});

/** The words that announce a block: the last sentence, or the last line where that is a label of its own. */
export function announcementOf(block: Block): string {
  const passage = leadInOf(block)?.passage;
  return passage ? lastWordsOf(passage) : '';
}
