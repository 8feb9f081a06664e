import { capitalized } from '../../base/words.js';
import { headingsOf, type Block, type Document, type Label, type Paragraph } from '../../claims/document/model.js';
import type { Passage } from '../../claims/document/passage.js';
import { joinAll, renderTitle } from './render.js';
import { leadsIn } from './sentences.js';

/** A run of a page's top-level blocks that stand under the same titles. */
export interface Section {
  /** Headings, summaries and lines in bold, the outermost first. */
  titles: Passage[];
  blocks: Block[];
}

/** A page shows these words above the note. */
const NAMED_KIND =
  /^(?:note|info|tip|hint|important|attention|caution|warn(?:ing)?|danger|error|failure|bug|success|check|question|example|quote|abstract|summary|todo|seealso|deprecated|version\w+)$/;
const WARNING_KIND = /^(?:danger|warn(?:ing)?|caution|important|attention|deprecated|versionremoved)$/;
/** These only arrange what they hold. */
const LAYOUT_KIND = /^(?:tabs|steps?|frame|columns?|grid|\w+-?group)$/;
const LONGEST_TITLE = 100;

/** Empty where it says nothing, and undefined for a component whose meaning only its code knows. */
function wordsOfLabel({ kind, title }: Label): string | undefined {
  const name = NAMED_KIND.test(kind) ? capitalized(kind.replace(/^(version|see)/, '$1 ')) : '';
  if (!title) return name || (LAYOUT_KIND.test(kind) ? '' : undefined);
  const words = renderTitle(title.passage);
  return name && words?.toLowerCase().startsWith(kind) === false ? `${name}: ${words}` : words;
}

/** The HTML of each label from the outermost down to this one, leaving out those from `shown` on up. */
export function wordsOfLabels(label: Label | undefined, shown?: Label): (string | undefined)[] {
  if (!label || label === shown) return [];
  return [...wordsOfLabels(label.outer, shown), wordsOfLabel(label)].filter((words) => words !== '');
}

export function inAside(words: string, html: string): string {
  return words === '' ? html : `<aside><p class="label">${words}</p>\n${html}</aside>`;
}

/** Joins the HTML of blocks, and sets those of one note or tab under its label. */
export function underLabels(
  parts: readonly { label?: Label; html: string | undefined }[],
  shown?: Label,
): string | undefined {
  const runs: (typeof parts)[number][][] = [];
  for (const part of parts) {
    if (runs.length > 0 && runs.at(-1)![0]!.label === part.label) runs.at(-1)!.push(part);
    else runs.push([part]);
  }
  const asides = runs.map((run) => {
    const [words, html] = [
      joinAll(wordsOfLabels(run[0]!.label, shown), ' › '),
      joinAll(
        run.map((part) => part.html),
        '\n',
      ),
    ];
    return words === undefined || html === undefined ? undefined : inAside(words, html);
  });
  return joinAll(asides, '\n');
}

export const isTitleOfLabel = (block: Block): boolean => block.label?.title === block;

const isShort = ({ passage }: Paragraph): boolean => passage.text.length <= LONGEST_TITLE;

/** A short line that is all in bold heads what follows it. */
function isBoldTitle(block: Block): block is Paragraph {
  if (block.type !== 'paragraph' || block.quoted || !isShort(block) || isTitleOfLabel(block)) return false;
  const { text, marks } = block.passage;
  return marks.some(
    ({ kind, start, end }) => kind === 'strong' && !/[\p{L}\p{N}]/u.test(text.slice(0, start) + text.slice(end)),
  );
}

export function isWarning({ label }: Block): boolean {
  for (let around = label; around; around = around.outer) if (WARNING_KIND.test(around.kind)) return true;
  return false;
}

function standsIn(label: Label | undefined, outer: Label | undefined): boolean {
  return label === outer || (label !== undefined && standsIn(label.outer, outer));
}

export function sectionsOf({ blocks }: Document): Section[] {
  const sections: Section[] = [];
  let bold: Paragraph[] = [];
  for (const [index, block] of blocks.entries()) {
    // A title is shown with what its note holds. Where that is nothing, it stays as a sign that the note is there.
    const isShownAsLabel = isTitleOfLabel(block) && standsIn(blocks[index + 1]?.label, block.label);
    if (block.item || block.type === 'item' || isShownAsLabel) continue;
    bold = bold.filter(({ heading, label }) => heading === block.heading && standsIn(block.label, label));
    if (isBoldTitle(block)) {
      // Of two such lines in a row, the first heads the second and those after it. So does a short lead-in.
      const { previous } = block;
      const leadIn =
        previous?.type === 'paragraph' && isShort(previous) && leadsIn(previous.passage.text) ? [previous] : [];
      bold = [...(bold.at(-1) === previous ? bold : [...bold.slice(0, -1), ...leadIn]), block];
    } else if (block.type !== 'heading' || block.quoted) {
      const headings = headingsOf(block)
        .filter(({ quoted }) => !quoted)
        .reverse();
      const titles = [...headings, ...bold].map(({ passage }) => passage);
      if (sections.length === 0 || sections.at(-1)!.titles.at(-1) !== titles.at(-1))
        sections.push({ titles, blocks: [] });
      sections.at(-1)!.blocks.push(block);
    }
  }
  return sections;
}
