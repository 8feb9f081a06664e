import { didYouMean } from '../base/nearest.js';
import { drifted, verified } from '../verdicts/model.js';
import type { RecordRule } from './rule.js';

const config = { records: ['SRC-\\d+', 'CLM-[a-z-]+'] };

export const unknownRecord: RecordRule = {
  id: 'unknown-record',
  severity: 'error',
  summary: 'The docs cite a record id that is declared nowhere.',
  explanation: `Reports and design notes number their sources, claims and decisions. \`records\` in the config gives the
shape of those ids as regular expressions. An id is declared by a heading or by the first cell of a table row, and is
cited wherever else it stands.

A citation resolves against all the docs, also when only some files are checked.`,
  examples: [
    {
      title: 'A claim that was never declared',
      config,
      files: { 'README.md': '## CLM-slow-cooling\n\nThis follows from CLM-slow-cool.\n' },
      messages: ['No heading or table row declares CLM-slow-cool. Did you mean "CLM-slow-cooling"?'],
    },
    {
      title: 'A source that another page declares',
      config,
      files: {
        'README.md': 'The glaze cracks when it cools fast (SRC-1).\n',
        'docs/sources.md': '| Id | Source |\n|---|---|\n| SRC-1 | The kiln log |\n',
      },
      messages: [],
    },
  ],
  *judgeRecords(records, elsewhere) {
    const declared = new Set(
      [...records, ...elsewhere].filter(({ role }) => role !== 'citation').map(({ token }) => token.text),
    );
    // Every numbered id is one slip from its neighbour, so only worded ids are worth suggesting.
    const worded = [...declared].filter((id) => !/\d$/.test(id));
    for (const { role, token } of records) {
      if (role !== 'citation') continue;
      if (declared.has(token.text)) yield verified(this.id);
      else {
        const message = `No heading or table row declares ${token.text}.${didYouMean(token.text, worded)}`;
        yield drifted({
          rule: this.id,
          severity: this.severity,
          ...token.span,
          subject: '',
          token: token.text,
          message,
        });
      }
    }
  },
};
