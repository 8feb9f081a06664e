// Why a page may name a file that is not there. One such mention covers the others on the page.
import { headingsOf, wholeOf } from '../claims/document/model.js';
import { announcementOf } from '../claims/language/lead-in.js';
import { anyOf, phrase } from '../claims/language/patterns.js';
import type { PathClaim } from '../claims/readers/paths.js';
import { fenced, type Cue } from './cue.js';
import type { Site } from './site.js';

type PathCue = Cue<PathClaim>;

/** Lists of words. What follows a path mostly says what the file does ("creates the client"), so fewer count there. */
interface Words {
  before?: string;
  anywhere?: string;
  heading?: string;
}

const MOST_MENTIONS = 20;
/** The "new" in `src/new.ts` says nothing. */
const plain = (texts: string[]): string => texts.map((text) => text.replace(/`[^`]*`/g, '_')).join(' ');

function wordsBefore({ block, sentence }: Site): string {
  const head = block.type === 'table' ? block.rows[0]!.map(({ text }) => text) : [];
  const leadIn = block.type === 'item' || block.type === 'table' ? announcementOf(wholeOf(block)) : '';
  return plain([leadIn, ...head, sentence.before.slice(0, -1)]);
}

function says(words: Words): PathCue['fires'] {
  const [before, anywhere, heading] = [words.before, words.anywhere, words.heading].map(
    (list) => list && phrase`\b${anyOf(list)}(?!\w)`,
  ) as (RegExp | undefined)[];
  const isSaid = (site: Site): boolean | undefined =>
    before?.test(wordsBefore(site)) ||
    anywhere?.test(
      wordsBefore(site) + plain(['', site.sentence.after.slice(1), ...(site.row ?? []).map(({ text }) => text)]),
    ) ||
    headingsOf(site.block).some(({ passage }) => heading?.test(passage.text));
  return ({ claim, site, known }) =>
    isSaid(site) || claim.mentions.slice(0, MOST_MENTIONS).some((token) => isSaid(known.siteOf(token)));
}

const EXCUSES = { effect: 'excuses', strength: 'statement' } as const;

export const fileToMake: PathCue = {
  ...EXCUSES,
  id: 'file-to-make',
  reason: 'the reader or a program makes this file',
  fires: says({
    before: String.raw`creat\w+, add(?:s|ing)?, new, writ(?:es?|ing), saves?, generat\w+, produces?, outputs?, cop(?:y|ies)
      put, place, drop, make, scaffold\w*, emits?, download\w*, stored, install\w*, named?`,
    anywhere: String.raw`created, generated, written, saved, placed, new(?=\))`,
    heading: String.raw`tutorial, creat\w+, add(?:ing)?, new`,
  }),
  examples: { fires: ['Create `packs/oven.go`. Then build it.'], silent: ['`packs/oven.go` creates the client.'] },
};

const MADE_IN_FENCE = /(?:>|\btouch|\btee|\b(?:cp|mv) \S{1,200}|-o|^[ \t]{0,8}(?:#|\/\/)|title=) ?["']?([\w./-]+)/gm;

export const fileInFence: PathCue = {
  ...EXCUSES,
  id: 'file-in-fence',
  reason: 'a code block on its page writes this file, or gives its content',
  fires: ({ claim: { token }, site: { doc } }) =>
    doc.blocks.some((block) => {
      const code = block.type === 'code' ? `${block.meta}\n${block.passage.text}` : '';
      return code.includes(token.text) && [...code.matchAll(MADE_IN_FENCE)].some(([, path]) => path === token.text);
    }),
  examples: {
    fires: [`See \`packs/oven.go\`.\n\n${fenced('sh', 'touch packs/oven.go')}`],
    silent: [`See \`packs/oven.go\`.\n\n${fenced('sh', 'cat packs/oven.go')}`],
  },
};

export const supposedFile: PathCue = {
  ...EXCUSES,
  id: 'supposed-file',
  reason: 'it is an example of a file, or one that may be there',
  fires: says({
    before: String.raw`e\.g\., examples?, such as, like, say, suppose, imagine, if, defaults?, can, may, should, could, an?(?= $)`,
    anywhere: String.raw`optional\w*, if (?:it|present)`,
    heading: 'examples?',
  }),
  examples: { fires: ['It reads a `packs/oven.go`.'], silent: ['A kiln is in `packs/oven.go`.'] },
};

export const fileOfAnotherTime: PathCue = {
  ...EXCUSES,
  id: 'file-of-another-time',
  reason: 'the file is said to be gone, or still to come',
  fires: says({
    before: String.raw`old, legacy, previous\w*, replac\w+, was, were, (?<!(?:is|are) )used to, instead of, (?:is|has) no`,
    anywhere: String.raw`will, would, future, planned, propos\w+, roadmap, todo, yet
      removed, deleted, renamed, moved, former\w*, no longer, not exist, missing`,
    heading: String.raw`will, would, future, planned, propos\w+, todo, yet, plan, phase, migrat\w+`,
  }),
  examples: { fires: ['`packs/oven.go` was removed.'], silent: ['The timer is used to stop `packs/oven.go`.'] },
};

export const fileElsewhere: PathCue = {
  ...EXCUSES,
  id: 'file-elsewhere',
  reason: 'the file is in another repository',
  fires: says({
    before: 'your, their',
    anywhere: String.raw`upstream, (?:your|their|another|other|separate|that|target) (?:own )?(?:repo\w*|project|\w+ repo)`,
    heading: 'upstream',
  }),
  examples: {
    fires: ['See `packs/oven.go` in the upstream project.'],
    silent: ['See `packs/oven.go` in this project.'],
  },
};
