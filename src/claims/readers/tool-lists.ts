import { headingsOf, wholeOf } from '../document/model.js';
import { announcementOf } from '../language/lead-in.js';
import { tokenOf } from '../language/patterns.js';
import type { NameClaim, NameForm } from '../names/model.js';
import { VERBS, wordsOf } from '../names/words.js';
import type { PlacedEntry } from '../outline/outline.js';
import type { Page, ReadContext } from '../page.js';

function listsPipelines({ block }: PlacedEntry): boolean {
  const header = block.type === 'table' ? (block.rows[0] ?? []) : [];
  const titles = [...header, ...headingsOf(block).map(({ passage }) => passage)].map(({ text }) => text);
  return [...titles, announcementOf(wholeOf(block))].some((text) => /\bpipelines?\b/i.test(text));
}

/** A page whose title in the front matter is a name is that tool's entry. */
function* readTitle({ frontMatter, isHistory }: Page, { names, style }: ReadContext): Iterable<NameClaim> {
  const line = isHistory ? undefined : frontMatter?.lines.find(({ text }) => text.startsWith('title:'));
  const token = tokenOf(line, /^title: *["'`]{0,2}([\w.-]+)["'`]{0,2}\s*$/d);
  if (!token) return;
  const { text } = token;
  const resolution = names.resolve(text);
  const isName = resolution
    ? resolution.spelling === 'exact'
    : !text.includes('-') && (style.hasOwnPrefix(text) || style.isSlip(text) || style.isSibling(text));
  if (isName) yield { kind: 'name', token, resolution, role: 'entry', form: 'shaped' };
}

/** "Flags: `a`, `b`" may stand among tools, and give something else. */
function formOf({ names: run, isInToolList }: PlacedEntry, { names }: ReadContext): NameForm {
  if (run.length === 1 || run.some(({ resolution }) => resolution)) return isInToolList ? 'listed' : 'shaped';
  const isOurs = (word: string): boolean => !VERBS.has(word) && names.withWord(word).length > 0;
  return run.some(({ text }) => wordsOf(text).some(isOurs)) ? 'shaped' : 'look-alike';
}

/** The names in a list of tools, whether its members are headings, items, rows or lines. */
export function* readToolLists(page: Page, context: ReadContext): Iterable<NameClaim> {
  for (const entry of page.outline.entries) {
    const form = formOf(entry, context);
    for (const name of entry.names) {
      const token = entry.passage.token(name.start, name.end);
      const mayBePipeline = !name.resolution && listsPipelines(entry);
      yield {
        kind: 'name',
        token,
        resolution: name.resolution,
        role: 'entry',
        mayBePipeline,
        form,
      };
    }
  }
  yield* readTitle(page, context);
}
