import { countOf } from '../catalog/counts.js';
import { drifted, verified } from '../verdicts/model.js';
import type { Rule } from './rule.js';

export const staleCount: Rule = {
  id: 'stale-count',
  severity: 'error',
  summary: 'The docs give a wrong number of packs, tools, pipelines or a configured thing.',
  explanation: 'A typed count goes stale as soon as a pack is added or removed.',
  examples: [
    {
      title: 'A total that has fallen behind',
      files: { 'README.md': 'The studio ships 4 packs.\n' },
      messages: ['There are 5 packs, not 4.'],
    },
    { title: 'The true total', files: { 'README.md': 'The studio ships 5 packs.\n' }, messages: [] },
  ],
  *judge({ claims, truth, config }) {
    for (const { token, thing, value } of claims('count')) {
      const total = countOf(thing, truth.catalog, config);
      if (total === undefined) continue;
      const message = `There are ${total} ${thing}, not ${token.text}.`;
      const finding = {
        ...token.span,
        subject: thing,
        token: token.text,
        message,
        truth: String(total),
        fix: String(total),
      };
      yield value === total ? verified(this.id) : drifted({ rule: this.id, severity: this.severity, ...finding });
    }
  },
};
