import type { Document } from '../document/model.js';

/** The definition of an agent, a command or a prompt, as under `.claude/agents`. */
export const AGENT_FILE = /(?:^|\/)\.\w+\/(?:agents|chatmodes|commands|prompts)\//;

/** A skill goes by its front matter, and by its folder. */
export function skillNamesOf({ source: { file }, frontMatter }: Document): string[] {
  const folder = /([^/]+)\/skill\.md$/i.exec(file)?.[1];
  if (folder === undefined && !AGENT_FILE.test(file)) return [];
  return [folder, frontMatter?.data.name].filter((name) => typeof name === 'string');
}
