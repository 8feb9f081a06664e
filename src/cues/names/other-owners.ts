// Names of another server's tools, or of a library's functions.
import { headingsOf } from '../../claims/document/model.js';
import { phrase } from '../../claims/language/patterns.js';
import type { HeldName } from '../../claims/names/model.js';
import { prefixOf } from '../../claims/names/name-index.js';
import type { Cue } from '../cue.js';

const SOMEONE_ELSES = phrase`(?:'s|\b(?:built-?in|native|own|(?:an)?other|external|their|your|an?|new|custom|e\.g\.,?|like)) (?:tool )?\x60?$`;

export const someoneElses: Cue<HeldName> = {
  id: 'someone-elses',
  effect: 'excuses',
  strength: 'statement',
  reason: 'it may be the tool of another server',
  fires: ({ claim: { token, role, isOfOtherClient }, site, known: { names } }) =>
    isOfOtherClient ||
    (role !== 'entry' && SOMEONE_ELSES.test(site.clause.before) && !names!.withPrefix(prefixOf(token.text) ?? '')[0]),
  examples: {
    fires: ["Use the wheel server's `wheel.spin` tool.", 'Use `mcp__acme__kiln_fire` and `mcp__mail__read_mail`.'],
    silent: ["Use the studio's `kiln.glow` tool."],
  },
};

const ABOUT_TOOLS = /\b(?:tools?|packs?|mcp)\b/i;

const CLIENT_TITLE = /\b[A-Z]\w+Client\b|\bSDK\b|\b(?:[Pp]ython|[Ll]ibrary) (?:API|[Rr]eference)\b/;

export const clientReference: Cue = {
  id: 'client-reference',
  effect: 'excuses',
  strength: 'statement',
  reason: "it stands in the reference of a library, whose functions may share the tools' names",
  fires({ site: { block } }) {
    const titles = [...(block.type === 'heading' ? [block] : []), ...headingsOf(block)].map(
      ({ passage }) => passage.text,
    );
    const isOfFunction = titles.some((title) => /^`?[\w.]+\(/.test(title));
    return (
      isOfFunction &&
      titles.some((title) => CLIENT_TITLE.test(title)) &&
      !titles.some((title) => ABOUT_TOOLS.test(title))
    );
  },
  examples: {
    fires: ['# KilnClient\n\n## `kiln.cool(session, minutes)`'],
    silent: ['# KilnClient\n\n## MCP tools\n\n### `kiln.cool(session, minutes)`'],
  },
};

export const libraryReference: Cue<{ token: { text: string } } | { anchor: { text: string } }> = {
  id: 'library-reference',
  effect: 'excuses',
  strength: 'statement',
  reason: "it is a function of a library, with none of the tools' prefixes",
  fires({ claim, site: { block }, known: { names } }) {
    const word = ('anchor' in claim ? claim.anchor : claim.token).text;
    const isSignature = block.type === 'heading' && block.passage.text.includes(`${word}(`);
    const spelling = names!.resolve(word)?.spelling ?? 'shorthand';
    const lacksPrefix = spelling === 'shorthand' && !names!.withPrefix(prefixOf(word) ?? '')[0];
    const isAboutTools = headingsOf(block).some(({ passage }) => ABOUT_TOOLS.test(passage.text));
    return isSignature && lacksPrefix && !isAboutTools && names!.subjects.every(({ name }) => prefixOf(name));
  },
  examples: {
    fires: ['# Python API\n\n## `cool(minutes, log=None)`\n\n## `kiln.fire(heat, minutes, mode)`\n\n## `kiln.glow()`'],
    silent: ['# Python API\n\n## `kiln.cool(minutes, log=None)`'],
  },
};
