import type { RuleDefinition, RuleExample } from './definition.js';
import { EXAMPLE_CATALOG } from './example-catalog.js';

/** A saved catalog that has one pack more than the example server lists. */
function withExtraPack(conditional: boolean): RuleExample['files'] {
  const packs = [...EXAMPLE_CATALOG.packs.map(({ name }) => ({ name })), { name: 'kiln.vent', conditional }];
  return { 'catalog.json': `{ "packs": [\n${packs.map((pack) => `  ${JSON.stringify(pack)}`).join(',\n')}\n] }\n` };
}

export const serverMismatch: RuleDefinition = {
  id: 'server-mismatch',
  severity: 'error',
  summary: 'The server lists other packs or inputs than the source declares.',
  explanation: `The docs are held against the source, and the recipes are run on the server. Where the two differ, one of those proofs is about something that does not ship. The usual cause is a stale build.

A live check compares the names of the packs, and the names, types and requiredness of their inputs. A conditional pack that the server lacks, a name in \`allow\` and a schema that is not fully known are unchecked. A snapshot is compared as a source is.`,
  examples: [
    {
      title: 'A pack that the server does not list',
      files: withExtraPack(false),
      live: true,
      messages: ['kiln.vent is declared in the snapshot, but the server does not list it.'],
    },
    { title: 'A conditional pack that is switched off', files: withExtraPack(true), live: true, messages: [] },
  ],
};
