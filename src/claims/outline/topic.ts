import { headingsOf, type Block } from '../document/model.js';
import { labelOf, type Label } from '../language/labels.js';
import { lastSentence } from '../language/sentences.js';
import type { Group } from './groups.js';

/** What the words above a group say that it lists. */
export interface Topic {
  /** Undefined where they do not say. */
  name?: Label['topic'];
  /** They are its column's title, its lead-in or its own heading. */
  isNear: boolean;
  /** They say in so many words that tools follow. */
  announcesTools: boolean;
}

const NAME_COLUMN =
  /^\W*(?:(?:mcp |tool |pack |command |function |method )?name|id|function|method|command|名称|名前)?\W*$/i;
const TOOLS_FOLLOW =
  /\b(?:following|these|exposes|provides|offers|implements|registers) (?:[\w-]+ ){0,3}(?:tools|packs)\b[^.]*:\s*$/i;

/** Under "Tools", a column of categories or permissions is still no column of tools. */
function topicOfColumn(title: string): Topic {
  const label = labelOf(title);
  const announcesTools = label?.topic === 'tools' && label.isPlain;
  return { name: label?.topic === 'tools' && !announcesTools ? undefined : label?.topic, isNear: true, announcesTools };
}

/** A column that is titled as neither names nor tools may hold other things, some of which share a tool's name. */
export function hasOwnTitle({ form, captions }: Group): boolean {
  const [title = ''] = captions();
  return form === 'column' && /[a-z]/i.test(title) && !NAME_COLUMN.test(title) && labelOf(title)?.topic !== 'tools';
}

/** The nearest label decides. A heading further up counts only through titles that are silent. */
export function topicOf(group: Group): Topic {
  const captions = group.captions();
  if (group.form === 'column' && !NAME_COLUMN.test(captions[0]!)) return topicOfColumn(captions[0]!);
  const labels = [...captions, ...headingsOf(group.block).map(({ passage }) => passage.text)].map(labelOf);
  const near = labels.slice(0, captions.length + 1);
  const name = labels.find(Boolean)?.topic;
  const isPlain =
    near.some((label) => label?.topic === 'tools' && label.isPlain) || TOOLS_FOLLOW.test(captions.at(-1) ?? '');
  return { name, isNear: near.some(Boolean), announcesTools: name === 'tools' && isPlain };
}

const FARTHEST_PROMISE = 100;

/** Bullets after "It provides the following tools:", at once or under headings that only sort them. */
export function isPromisedList({ form, block }: Group): boolean {
  if (form !== 'items' || block.type !== 'item' || block.item) return false;
  let before: Block | undefined = block.list.previous;
  for (let steps = 0; before && steps < FARTHEST_PROMISE; steps += 1, before = before.previous) {
    if (before.type === 'paragraph')
      return TOOLS_FOLLOW.test(lastSentence(before.passage.text)) && headingsOf(block).includes(before.heading!);
    const label = before.type === 'heading' ? labelOf(before.passage.text) : undefined;
    if (label?.isPlain && label.topic !== 'tools') return false;
  }
  return false;
}
