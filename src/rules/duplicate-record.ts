import type { SourceLocation } from '../catalog/model.js';
import { drifted, verified } from '../verdicts/model.js';
import type { RecordRule } from './rule.js';

const config = { records: ['SRC-\\d+'] };

export const duplicateRecord: RecordRule = {
  id: 'duplicate-record',
  severity: 'error',
  summary: 'The docs declare a record id twice.',
  explanation: `A citation of an id that two records share could mean either. The finding is on each declaration after the
first. \`records\` in the config gives the shape of the ids.

Only an id that leads its heading or cell can be a duplicate. One that follows other words, or is a link as in an
index, may only refer to the record.`,
  examples: [
    {
      title: 'Two sources with one id',
      config,
      files: { 'README.md': '## SRC-1: The kiln log\n\n## SRC-1: The glaze notes\n' },
      messages: ['SRC-1 is already declared in README.md.'],
    },
    {
      title: 'An index that links to a record, and notes on it',
      config,
      files: {
        'README.md': '| Id |\n|---|\n| [SRC-1](#src-1) |\n\n## SRC-1\n\nThe kiln log.\n\n### Doubts about SRC-1\n',
      },
      messages: [],
    },
  ],
  *judgeRecords(records, elsewhere) {
    const first = new Map<string, SourceLocation>();
    const isChecked = new Set(records);
    for (const record of [...elsewhere, ...isChecked]) {
      if (record.role !== 'declaration') continue;
      const { text, span } = record.token;
      const definedAt = first.get(text);
      if (!definedAt) first.set(text, { file: span.file, line: span.line });
      if (!isChecked.has(record)) continue;
      if (!definedAt) yield verified(this.id);
      else {
        const message = `${text} is already declared in ${definedAt.file}.`;
        yield drifted({
          rule: this.id,
          severity: this.severity,
          ...span,
          subject: '',
          token: text,
          message,
          definedAt,
        });
      }
    }
  },
};
