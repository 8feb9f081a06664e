import type { RuleExample } from '../definition.js';

/** An example that is one README, given line by line. */
export function readme(title: string, lines: string[], ...messages: string[]): RuleExample {
  return { title, files: { 'README.md': `${lines.join('\n')}\n` }, messages };
}
