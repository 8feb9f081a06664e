import { readFileSync } from 'node:fs';
import { packagePath } from '../base/package-root.js';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character]!);
}

/** Sets slides in the page that gives them styles and navigation. */
export function inShell(title: string, slides: string): string {
  const shell = readFileSync(packagePath('skills', 'deck-shell.html'), 'utf8');
  return shell.replace(/\{\{(title|slides)\}\}/g, (_, slot) =>
    slot === 'title' ? escapeHtml(title) : `\n${slides}\n`,
  );
}
