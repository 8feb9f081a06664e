import { perObject } from '../../base/remember.js';
import type { Block, Heading, Item, Paragraph } from '../document/model.js';
import type { Passage } from '../document/passage.js';
import { lastSentence } from './sentences.js';

/** The paragraph or heading just before a block, or the item that it opens. */
export function leadInOf({ previous, item }: Block): Paragraph | Heading | Item | undefined {
  if (!previous) return item;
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
