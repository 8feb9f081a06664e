// Text that records what was said or done, so that a mended one would be a forgery.
import type { Block } from '../claims/document/model.js';
import { announcementOf } from '../claims/language/lead-in.js';
import type { Cue } from './cue.js';

const TRANSCRIPT =
  /\btranscripts?\b|\b(?:session|chat|conversation|agent) log\b|\b(?:captured|recorded) (?:session|run|call|conversation)/i;
const TRANSCRIPT_TITLE = /^\W*(?:\w+ )?transcripts?\W*$|\b(?:captured|session) transcript/i;
const SESSION_LANGUAGE = /^(?:console|terminal|(?:ba)?sh-?session|shell-?session|log|output)$/;

export function isTranscript(block: Block): boolean {
  const meta = block.type === 'code' ? `${block.language} ${block.meta}` : '';
  return (
    TRANSCRIPT.test(`${meta} ${announcementOf(block)}`) || TRANSCRIPT_TITLE.test(block.heading?.passage.text ?? '')
  );
}

export const quotation: Cue = {
  id: 'quotation',
  effect: 'freezes',
  strength: 'statement',
  reason: 'it stands in a quotation',
  fires: ({ site: { block } }) =>
    block.quoted ||
    isTranscript(block) ||
    (block.type === 'code' && (SESSION_LANGUAGE.test(block.language) || /\bsource=/.test(block.meta))),
  examples: { fires: ['> It ships 4 packs.', '## Transcript\n\nIt ships 4 packs.'], silent: ['It ships 4 packs.'] },
};
