import type { FileError } from '../base/errors.js';
import type { Document } from '../claims/document/model.js';
import { atLine, drifted, unchecked, type Verdict } from '../verdicts/model.js';
import type { RuleDefinition } from './definition.js';

export const unreadableFile: RuleDefinition = {
  id: 'unreadable-file',
  severity: 'error',
  summary: 'A doc, or a part of it, cannot be read, so that was not checked.',
  explanation: `A file with broken front matter or MDX, a binary file, and a file past a limit of size or nesting each
give one finding. The other files are still checked. In the definition of an agent, a skill or a command, it is a warning.

A comment that is never closed hides the rest of its page, and is a warning. A page that is read only in part, such as one
in AsciiDoc, counts as unchecked.`,
  examples: [
    {
      title: 'Front matter that is not YAML',
      files: { 'docs/kiln.md': '---\ntitle: Kiln\ntitle: Oven\n---\n\nThe kiln fires clay.\n' },
      messages: ['The YAML is not valid: Map keys must be unique.'],
    },
    {
      title: 'A comment that is never closed',
      files: { 'docs/kiln.md': '<!-- Shorten this\n\nThe kiln fires clay.\n' },
      messages: [
        'This comment is never closed, so it hides all up to line 3, and none of that was checked. End it with "-->".',
      ],
    },
    {
      title: 'Braces are plain text in a .md file',
      files: { 'docs/kiln.md': 'Write {heat, minutes?} or <heat>.\n' },
      messages: [],
    },
  ],
};

export function reportUnreadable({ file, line = 1, reason }: FileError): Verdict {
  const { id: rule, severity } = unreadableFile;
  return drifted({ rule, severity, ...atLine({ file, line }), subject: '', token: '', message: reason });
}

/** One verdict for each gap, however many pages include the file that has it. */
export function reportGaps(docs: readonly Document[]): Verdict[] {
  const gaps = new Map(docs.flatMap((doc) => doc.gaps.map((gap) => [JSON.stringify(gap), gap])));
  const rule = unreadableFile.id;
  return Array.from(gaps.values(), (gap) =>
    gap.isFault
      ? drifted({ rule, severity: 'warning', ...atLine(gap), subject: '', token: gap.token, message: gap.reason })
      : unchecked({ rule, ...gap }),
  );
}
