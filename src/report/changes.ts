import { capitalized, plural } from '../base/words.js';
import type { Change } from '../catalog/change.js';
import type { Catalog, Pack } from '../catalog/model.js';
import { inlineCode } from './markdown.js';

export type Quote = (text: string) => string;
export type Noun = Pack['kind'];
type ServerChange = Change & { server?: string };

/** The project's own word for what it offers. */
export const nounOf = ({ packs }: Catalog): Noun => (packs.some(({ kind }) => kind === 'pack') ? 'pack' : 'tool');

export function describeChange(change: ServerChange, noun: Noun, code: Quote): string {
  const { kind, target, subject, field, server, from = '', to = '', breaking } = change;
  const owner = field ? `${code(subject)}: ` : '';
  const thing = `${owner}${target === 'pack' ? noun : target} ${code(kind === 'renamed' ? from : (field ?? subject))}`;
  const predicates = {
    added: field && breaking ? 'added, and required' : 'added',
    removed: 'removed',
    renamed: `renamed to ${code(to)}`,
    retyped: `retyped from ${code(from)} to ${code(to)}`,
    'newly-required': 'is now required',
    'newly-optional': 'is now optional',
    'values-changed': `now allows ${code(to)} (was ${code(from)})`,
    'default-changed': `now defaults to ${code(to)} (was ${code(from)})`,
    'steps-changed': `now runs ${code(to)} (was ${code(from)})`,
  };
  return `${thing} ${predicates[kind]}${server ? `, in ${code(server)}` : ''}`;
}

export function countChanges(changes: readonly Change[], base: string, code: Quote): string {
  if (changes.length === 0) return `The catalog has not changed since ${code(base)}`;
  return `${plural(changes.length, 'change')} since ${code(base)}, ${changes.filter(({ breaking }) => breaking).length} breaking`;
}

const SECTIONS = ['Breaking changes', 'Added', 'Changed'] as const;
const sectionOf = ({ breaking, kind }: Change): string => SECTIONS[breaking ? 0 : kind === 'added' ? 1 : 2];

/** Markdown for a release page: the changes alone, breaking ones first. */
export function formatNotes(changes: readonly ServerChange[], noun: Noun): string {
  const item = (change: Change): string => `- ${capitalized(describeChange(change, noun, inlineCode))}`;
  const sections = SECTIONS.flatMap((title) => {
    const items = changes.filter((change) => sectionOf(change) === title).map(item);
    return items.length === 0 ? [] : [`### ${title}`, items.join('\n')];
  });
  return sections.join('\n\n') || `No ${noun} has changed.`;
}
