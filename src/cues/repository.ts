// What the repository proves: by its code, by its catalog, and by the catalog that it had before.
import { headingsOf } from '../claims/document/model.js';
import type { HeldName, Remembered } from '../claims/names/model.js';
import type { FormerFieldClaim } from '../claims/readers/former-names.js';
import type { Cue } from './cue.js';

/** A project whose catalog was `before.py`, where that is given. */
const project = (readme: string, code = '', before?: string): Record<string, string> => {
  const server = (rest: string): string => `mcp = FastMCP("kiln")\n@mcp.tool()\ndef kiln_fire(): ...\n${rest}\n`;
  return { 'README.md': readme, 'server.py': server(code), ...(before && { 'before.py': server(before) }) };
};
const tool = (signature: string): string => `@mcp.tool()\ndef ${signature}: ...`;

export const earlierCatalog: Cue<Remembered> = {
  id: 'earlier-catalog',
  effect: 'confirms',
  strength: 'proof',
  reason: 'the earlier catalog had it',
  fires: ({ claim }) => claim.wasInCatalog,
  examples: {
    fires: [project('See wheel_spin.', '', tool('wheel_spin()'))],
    silent: [project('Call `kiln_glow`.', '', tool('wheel_spin()'))],
  },
};

export const besideItsSuccessor: Cue<Remembered> = {
  id: 'beside-its-successor',
  effect: 'excuses',
  strength: 'proof',
  reason: 'its sentence gives the new name too',
  fires: ({ claim: { successor }, site: { sentence, row } }) =>
    (row?.map(({ text }) => text) ?? [sentence.before, sentence.after]).some((text) =>
      text.split(/[^\w.-]+|\.(?!\w)/).some((word) => word === successor),
    ),
  examples: {
    fires: [project('`wheel_spin` → `wheel_turn`', tool('wheel_turn(rpm)'), tool('wheel_spin(rpm)'))],
    silent: [project('`wheel_spin` → `kiln_fire`', tool('wheel_turn(rpm)'), tool('wheel_spin(rpm)'))],
  },
};

export const usedInCode: Cue<HeldName> = {
  id: 'used-in-code',
  effect: 'excuses',
  strength: 'hint',
  reason: 'the code uses this word for something else',
  fires({ claim: { token, wasInCatalog }, known }) {
    const file = wasInCatalog ? undefined : known.fileUsing(token.text);
    return file && `${file} uses this word for something else`;
  },
  examples: {
    fires: [
      project('See `kiln_basics`.', 'TOOLSETS = ["kiln_basics"]'),
      project('See `kiln_events`.', 'db.run("DELETE FROM kiln_events")'),
    ],
    silent: [project('See `kiln_glow`.', '# kiln_glow = gone\nHINT = "Call kiln_glow first"')],
  },
};

export const awayFromItsPack: Cue<FormerFieldClaim> = {
  id: 'away-from-its-pack',
  effect: 'freezes',
  strength: 'hint',
  reason: 'the code still uses this word, and nothing here names its pack',
  fires({ claim: { subject, token }, site: { block, passage, row = [] }, known }) {
    const near = [passage, ...row, ...headingsOf(block).map((heading) => heading.passage)];
    return !near.some(({ text }) => text.includes(subject)) && known.fileUsing(token.text) !== undefined;
  },
  examples: {
    fires: [project('Rows have a `pot_id`.', `${tool('pot_get(key)')}\npot_id = 1`, tool('pot_get(pot_id)'))],
    silent: [project('Mind `pot_id` in `pot_get`.', `${tool('pot_get(key)')}\npot_id = 1`, tool('pot_get(pot_id)'))],
  },
};

export const catalogInDoubt: Cue = {
  id: 'catalog-in-doubt',
  effect: 'freezes',
  strength: 'proof',
  reason: 'a registration could not be read, so the catalog may lack a tool',
  fires({ known }) {
    if (known.catalog!.unresolved.length > 0) return true;
    const name = [...known.deadNames].find(known.fileUsing);
    return name && `the docs and the code both have ${name}, so the catalog may lack a tool`;
  },
  examples: {
    fires: [
      project('It ships 9 tools.', '@mcp.tool(name=os.environ["NAME"])\ndef cool(): ...'),
      project('It ships 2 tools. One is the `kiln_glow` tool.', 'load("kiln_glow")'),
    ],
    silent: [project('It ships 2 tools. One is the `kiln_glow` tool.')],
  },
};
