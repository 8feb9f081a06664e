import * as z from 'zod';

export const serverSchema = z
  .strictObject({
    command: z.array(z.string()).min(1).optional().describe('The program and arguments of a stdio server.'),
    url: z.string().optional().describe('The address of a Streamable HTTP or SSE server.'),
    headers: z
      .record(z.string(), z.string())
      .optional()
      .describe('Sent with every request. `${NAME}` reads a variable.'),
    env: z.record(z.string(), z.string()).optional().describe('The only variables that the command gets.'),
  })
  .refine(({ command, url }) => Boolean(command) !== Boolean(url), 'needs either "command" or "url"');

export const liveSchema = z.strictObject({
  allow: z.array(z.string()).default([]).describe('Packs that recipes may call besides the read-only ones.'),
});

export type ServerConfig = z.output<typeof serverSchema>;
export type LiveConfig = z.output<typeof liveSchema>;
