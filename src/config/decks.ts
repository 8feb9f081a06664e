import * as z from 'zod';

const modelSchema = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: 'must be a full address, such as https://example.dev/v1' })
    .describe('The base address of an OpenAI-compatible endpoint, without `/chat/completions`.'),
  name: z.string().min(1, 'must not be empty').describe('The model to ask for.'),
  keyEnv: z
    .string()
    .regex(/^[A-Z_][A-Z0-9_]*$/, 'must be the name of an environment variable in capitals, not the key itself')
    .default('PACKDOCS_MODEL_KEY')
    .describe('The environment variable that holds the key.'),
  timeoutSeconds: z.number().positive().max(3600).default(300).describe('How long to wait for one reply.'),
});

export const decksSchema = z.strictObject({
  skills: z.string().default('skills').describe("The folder of the project's own deck skills."),
  model: modelSchema.optional().describe('The model that writes decks. With none, passages are selected by search.'),
});

export type ModelConfig = z.output<typeof modelSchema>;
