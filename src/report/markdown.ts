import { withoutControls } from './terminal.js';

/** Text that stays text in GitHub's Markdown, also in a table cell. It links to nothing and mentions no one. */
export function escapeMarkdown(text: string): string {
  return withoutControls(text)
    .replace(/[\\`*_[\]<>|~&$]/g, '\\$&')
    .replace(/@|:(?=\/\/)|(?<=\bwww)\./g, '$&\u200B');
}

/** Inline code, with a fence longer than any run of backticks inside it. */
export function inlineCode(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const [fence, padding] = ['`'.repeat(longestRun + 1), longestRun > 0 ? ' ' : ''];
  return `${fence}${padding}${withoutControls(text)}${padding}${fence}`;
}
