import type { RuleDefinition } from './definition.js';

const page = (comment: string, text: string): Record<string, string> => ({
  'README.md': `<!-- ${comment} -->\n${text}\n`,
});

export const badSuppression: RuleDefinition = {
  id: 'bad-suppression',
  severity: 'warning',
  summary: 'A suppression is malformed, or silences nothing.',
  explanation: `A suppression that outlives its finding would hide the next real one.

One that names no rule or gives no reason has no effect. A suppression of a rule that did not run, such as \`recipe-failed\` without \`--live\`, is left alone.`,
  examples: [
    {
      title: 'Nothing to silence',
      files: page('packdocs-ignore stale-count: the hosted edition has more', 'Welcome.'),
      messages: ['This suppression of stale-count silences nothing. Remove it.'],
    },
    {
      title: 'No reason',
      files: page('packdocs-ignore stale-count', 'It ships 40 packs.'),
      messages: ['This suppression gives no reason. Write "packdocs-ignore stale-count: reason".'],
    },
    {
      title: 'A misspelt rule',
      files: page('packdocs-ignore stale-counts: the hosted edition has more', 'It ships 40 packs.'),
      messages: ['There is no rule "stale-counts". Did you mean "stale-count"?'],
    },
    {
      title: 'A rule, a reason and a finding',
      files: page('packdocs-ignore stale-count: the hosted edition has more', 'It ships 40 packs.'),
      messages: [],
    },
  ],
};
