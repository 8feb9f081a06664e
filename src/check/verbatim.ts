import type { Span, TextFile } from '../base/text-file.js';
import type { Parser } from '../claims/document/markdown.js';
import { passagesOf, type Block } from '../claims/document/model.js';
import { readDocument } from '../claims/document/read.js';
import { isTranscript } from '../claims/language/examples.js';

const SESSION_LANGUAGE = /^(?:console|terminal|(?:ba)?sh-?session|shell-?session|log|output)$/i;

function isVerbatim(block: Block): boolean {
  if (block.type !== 'code') return isTranscript(block);
  return isTranscript(block) || SESSION_LANGUAGE.test(block.language) || /\bsource=/.test(block.meta);
}

/** The transcripts and the quoted source on a page. They record what was, so a mended one would be a forgery. */
export function verbatimSpans(source: TextFile, parse: Parser): Span[] {
  const passages = readDocument(source, parse).blocks.filter(isVerbatim).flatMap(passagesOf);
  return passages.map((passage) => passage.token(0, passage.text.length).span);
}
