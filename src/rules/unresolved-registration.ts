import type { Catalog } from '../catalog/model.js';
import { atLine, drifted, type Verdict } from '../verdicts/model.js';
import type { RuleDefinition } from './definition.js';

const server = (name: string): string => `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';

const server = new McpServer({ name: 'pottery', version: '1.0.0' });
server.registerTool('kiln_fire', { inputSchema: {} }, fire);
server.registerTool(${name}, { inputSchema: {} }, cool);
`;

export const unresolvedRegistration: RuleDefinition = {
  id: 'unresolved-registration',
  severity: 'error',
  summary: 'The source registers a pack in a way that cannot be read.',
  explanation: `The catalog may lack this pack, so a count or a name that looks wrong may be right.

Give the pack a constant name, or accept the finding with a suppression or the baseline. While it stands, accepted or not, \`packdocs fix\` leaves counts and slips in names alone.`,
  examples: [
    {
      title: 'A name built at run time',
      config: { source: 'server.ts' },
      files: { 'server.ts': server('process.env.TOOL_NAME'), 'README.md': '- `kiln_fire`: fires the kiln.\n' },
      messages: ['A registration could not be read: the name is built at run time.'],
    },
    {
      title: 'A name built from constants',
      config: { source: 'server.ts' },
      files: { 'server.ts': server("'kiln_' + 'cool'"), 'README.md': '- `kiln_fire`\n- `kiln_cool`\n' },
      messages: [],
    },
  ],
};

export function judgeRegistrations({ unresolved }: Catalog): Verdict[] {
  const { id: rule, severity } = unresolvedRegistration;
  return unresolved.map(({ reason, ...place }) => {
    const message = `A registration could not be read: ${reason}.`;
    return drifted({ rule, severity, ...atLine(place), subject: '', token: '', truth: reason, message });
  });
}
