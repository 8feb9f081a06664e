import * as z from 'zod';

export const decksSchema = z.strictObject({
  skills: z.string().default('skills').describe("The folder of the project's own deck skills."),
});
