import * as z from 'zod';
import { plural } from '../base/words.js';
import type { Config } from '../config/load.js';
import type { Job } from './job.js';
import { findSkill } from './skill.js';
import { splitOverfull } from './split.js';
import { defineTool, runToolLoop } from './tool-loop.js';
import { wordsOf } from './words.js';

const CRITIC_TURNS = 40;

export interface Critique {
  html: string;
  /** How many patches were applied. */
  patches: number;
  warnings: string[];
}

const patchSchema = z.object({
  find: z.string().min(1).describe('Text that stands exactly once in the HTML as it now is.'),
  replace: z.string().describe('What takes its place.'),
});

/** Holds the deck, and lets through only patches that keep its words. */
class Revision implements Critique {
  patches = 0;
  readonly warnings: string[] = [];
  readonly #words: string;

  constructor(public html: string) {
    this.#words = wordsOf(html);
  }

  apply({ find, replace }: z.output<typeof patchSchema>): { applied: true } | { error: string } {
    const around = this.html.split(find);
    if (around.length !== 2) return { error: `"find" matches in ${plural(around.length - 1, 'place')}, not in one.` };
    const patched = around.join(replace);
    if (wordsOf(patched) !== this.#words) {
      const excerpt = JSON.stringify(find.replace(/\s+/g, ' ').slice(0, 60));
      this.warnings.push(`The critic's patch at ${excerpt} was dropped: it changes the slides' text.`);
      return { error: "Dropped: this patch changes the slides' text." };
    }
    this.html = patched;
    this.patches += 1;
    return { applied: true };
  }
}

/** Repairs layout, navigation and self-containment. The model sees the deck and the brief, and nothing else. */
export async function critiqueDeck(html: string, config: Config, skillName: string, job: Job): Promise<Critique> {
  const skill = findSkill(config, skillName);
  if (!skill) {
    return { html, patches: 0, warnings: [`There is no critic skill "${skillName}", so the deck was not critiqued.`] };
  }
  const revision = new Revision(html);
  if (job.model) {
    const patch = defineTool({
      name: 'patch_deck',
      description: "Replaces one stretch of the deck's HTML.",
      input: patchSchema,
      run: (input) => revision.apply(input),
    });
    await runToolLoop({
      ...job,
      model: job.model,
      role: 'critic',
      instructions: skill.instructions,
      task: `The brief: ${job.intent}\n\nThe deck:\n\n${html}`,
      tools: [patch],
      turns: CRITIC_TURNS,
    });
  } else {
    for (const patch of splitOverfull(html)) revision.apply(patch);
  }
  return { html: revision.html, patches: revision.patches, warnings: revision.warnings };
}
