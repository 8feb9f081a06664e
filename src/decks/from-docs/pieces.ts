import type { Block, Label, List, Paragraph } from '../../claims/document/model.js';
import { beginningsOf, renderBlock, renderQuote } from './exhibits.js';
import { isTitleOfLabel, isWarning } from './labels.js';
import { render } from './render.js';
import { leadsIn, leansBack, sentencesOf, takesBack } from './sentences.js';

/** One way to show a piece: whole, or its beginning. */
export interface Showing {
  html: string;
  isWhole: boolean;
  /** Of prose, the HTML of its first sentence and of the rest. */
  headline?: [string, string];
  /** Nothing may end on it. */
  leadsIn?: boolean;
}

/** A paragraph, a list, a table, an example or a quote. */
export interface Piece {
  kind: 'prose' | 'bullets' | 'steps' | 'table' | 'code' | 'quote';
  blocks: Block[];
  label?: Label;
  /** The longest first. There is none where a slide cannot show it. */
  showings: Showing[];
  leadsIn: boolean;
  leansBack: boolean;
  /** A picture or a component, and no words. */
  isMute?: boolean;
}

const MOST_SENTENCES = 12;
const QUOTED_WARNING = /^\W*(?:warning|caution|danger|important|deprecated)\b/i;

/** A paragraph is only ever cut at its end, and never before a sentence that takes back the one before. */
function proseOf(block: Paragraph): Piece {
  const { passage, label } = block;
  const sentences = sentencesOf(passage);
  const words = sentences.map(({ start, end }) => passage.text.slice(start, end));
  const showings = sentences.slice(0, MOST_SENTENCES).flatMap(({ end }, index): Showing[] => {
    const isWhole = index === sentences.length - 1;
    const text = render(passage, { start: 0, end: isWhole ? passage.text.length : end });
    if (!text || takesBack(words[index + 1] ?? '')) return [];
    const headline: Showing['headline'] = [
      render(passage, sentences[0])!,
      index > 0 ? render(passage, { start: sentences[0]!.end, end })! : '',
    ];
    return [{ html: `<p>${text}</p>`, isWhole, headline, leadsIn: leadsIn(words[index]!) }];
  });
  return {
    kind: 'prose',
    blocks: [block],
    label,
    showings: isTitleOfLabel(block) ? [] : showings.reverse(),
    leadsIn: leadsIn(passage.text),
    leansBack: leansBack(words[0] ?? '') || takesBack(words[0] ?? ''),
    isMute: words.length === 0,
  };
}

/** Whether a piece stands in a warning, or is a quote that opens like one. */
export function warns({ blocks: [block] }: Piece): boolean {
  return (
    isWarning(block!) || (block!.quoted && block!.type === 'paragraph' && QUOTED_WARNING.test(block!.passage.text))
  );
}

/** A list of links says nothing once the links are gone. */
function isSignpost({ items }: List): boolean {
  const linked = items.filter(({ passage }) => passage.marks.some(({ kind, start }) => kind === 'link' && start === 0));
  return linked.length > items.length / 2;
}

function exhibitOf(blocks: Block[]): Piece {
  const [block, last] = [blocks[0]!, blocks.at(-1)!];
  const endsOnLeadIn = last.type === 'paragraph' && leadsIn(last.passage.text);
  const piece = { blocks, label: block.label, leadsIn: endsOnLeadIn, leansBack: false };
  const whole = (html: string | undefined): Showing[] => (html ? [{ html, isWhole: true, leadsIn: endsOnLeadIn }] : []);
  if (block.quoted) return { ...piece, kind: 'quote', showings: whole(renderQuote(blocks)) };
  if (block.type !== 'list' && block.type !== 'table')
    return { ...piece, kind: 'code', showings: whole(renderBlock(block)) };
  const kind = block.type === 'table' ? 'table' : block.firstNumber === undefined ? 'bullets' : 'steps';
  if (block.type === 'list' && isSignpost(block)) return { ...piece, kind, showings: [] };
  const beginnings = Array.from(beginningsOf(block), (html) => ({ html, isWhole: false }));
  return { ...piece, kind, showings: [...whole(renderBlock(block)), ...beginnings] };
}

/** The blocks of one block quote make one piece. */
export function piecesOf(blocks: readonly Block[]): Piece[] {
  const runs: Block[][] = [];
  for (const block of blocks) {
    const opensAlert = block.type === 'paragraph' && block.passage.text.startsWith('[!');
    if (block.quoted && !opensAlert && runs.at(-1)?.[0]!.quoted) runs.at(-1)!.push(block);
    else runs.push([block]);
  }
  return runs.map((run) => (run[0]!.type === 'paragraph' && !run[0]!.quoted ? proseOf(run[0]!) : exhibitOf(run)));
}
