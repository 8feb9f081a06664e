import { TextFile } from '../../base/text-file.js';
import { audit, type Audit } from '../audit.js';
import { PackError } from '../errors.js';
import type { DocsLibrary } from './library.js';

type Quote = { file: string; passage: string };

const wordsOf = (text: string): RegExpExecArray[] => Array.from(text.matchAll(/\S+/g));
const joined = (words: RegExpExecArray[]): string => words.map(([word]) => word).join(' ');

/** Finds passages in a text, white space aside, and gives the line on which each starts. */
function passageFinder(source: TextFile): (passage: string) => number | undefined {
  const words = wordsOf(source.text);
  const folded = joined(words);
  return (passage) => {
    const at = folded.indexOf(joined(wordsOf(passage)));
    if (at < 0) return undefined;
    const wordsBefore = folded.slice(0, at).split(' ').length - 1;
    return source.lineAt(words[wordsBefore]!.index);
  };
}

export function auditCitations(
  expected: (Quote | { file: string; text: string })[],
  docs: DocsLibrary,
): Promise<Audit<Quote, Quote & { line: number }>> {
  const finders = new Map<string, ReturnType<typeof passageFinder>>();
  return audit(expected, {
    things: 'citations',
    nameOf: (claim) => ({ file: claim.file.trim(), passage: ('passage' in claim ? claim.passage : claim.text).trim() }),
    async find({ file, passage }) {
      if (passage === '') throw new PackError('invalid_input', 'The passage is blank.');
      if (!finders.has(file)) finders.set(file, passageFinder(new TextFile(file, (await docs.read(file)).content)));
      const line = finders.get(file)!(passage);
      if (line === undefined) throw new PackError('not_found', `The passage was not found in ${file}.`);
      return { file, passage, line };
    },
  });
}
