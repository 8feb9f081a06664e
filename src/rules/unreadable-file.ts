import type { FileError } from '../base/errors.js';
import { atLine, drifted, type Verdict } from '../verdicts/model.js';
import type { RuleDefinition } from './definition.js';

export const unreadableFile: RuleDefinition = {
  id: 'unreadable-file',
  severity: 'error',
  summary: 'A doc cannot be read, so nothing in it was checked.',
  explanation: `A file with broken front matter or MDX, a binary file, and a file past a limit of size or nesting each
give one finding. The other files are still checked.

A \`.md\` file is read as Markdown and a \`.mdx\` file as MDX. Any other file is plain text.`,
  examples: [
    {
      title: 'Front matter that is not YAML',
      files: { 'docs/kiln.md': '---\ntitle: Kiln\ntitle: Oven\n---\n\nThe kiln fires clay.\n' },
      messages: ['The YAML is not valid: Map keys must be unique.'],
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
