import * as z from 'zod';

const name = z.string().min(1, 'must not be empty');
// YAML reads a port or a flag as a number or a boolean, where a process or a header takes text.
const text = z.union([z.string(), z.number(), z.boolean()], 'must be a string').transform(String);
const seconds = z.number().positive('must be above 0').max(86_400, 'must be at most a day, in seconds');

const jobsSchema = z.strictObject({
  status: name.describe('The tool that gives the state of a job.'),
  result: name.optional().describe('The tool that gives the result of a finished job, if the status does not hold it.'),
  id: name
    .default('job_id')
    .describe('The field that holds the id of a job, in replies and in the input of those tools.'),
});

export const serverSchema = z
  .strictObject({
    command: z
      .array(text, 'must be a list of the program and its arguments, such as [node, server.js]')
      .min(1, 'must name a program')
      .optional()
      .describe('The program and arguments of a stdio server. It runs in the root. `${scratch}` is a fresh folder.'),
    url: name.optional().describe('The address of a Streamable HTTP or SSE server.'),
    headers: z.record(z.string(), text).optional().describe('Sent with every request. `${NAME}` reads a variable.'),
    env: z
      .record(z.string(), text)
      .optional()
      .describe('The only variables that the command gets, besides PATH. `${NAME}` reads a variable.'),
    timeout: seconds.default(20).describe('Seconds in which the server must start and list its tools.'),
    envelope: name
      .optional()
      .describe('The field of each result that holds the output, such as `output` or `data.result`.'),
    jobs: jobsSchema.optional().describe('How to follow a call that answers with the id of a job.'),
  })
  .refine(({ command, url }) => Boolean(command) !== Boolean(url), 'needs either "command" or "url"')
  .refine(({ command, headers }) => !(command && headers), 'has "headers", which go with "url"; a command takes "env"')
  .refine(({ url, env }) => !(url && env), 'has "env", which goes with "command"; an address takes "headers"');

export const liveSchema = z.strictObject({
  allow: z
    .array(z.string())
    .default([])
    .describe('Packs that recipes may call besides the read-only ones. `*` matches any text.'),
  timeout: seconds.default(30).describe('Seconds that one step may take, with the job that it starts.'),
  whenUnavailable: z
    .enum(['fail', 'skip', 'replay'], 'must be fail, skip or replay')
    .optional()
    .describe('What becomes of recipes where a variable of the server is unset or empty. Default: `fail`.'),
});

export type ServerConfig = z.output<typeof serverSchema>;
export type LiveConfig = z.output<typeof liveSchema>;
