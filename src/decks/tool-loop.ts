import * as z from 'zod';
import { DeckError } from './errors.js';
import { wordsOfReply, type Model, type ToolCall } from './model.js';

export interface Tool<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /** The result goes to the model as JSON. A mistake of the model's is `{ error }`, so that it can try again. */
  run(input: Input): unknown;
}

export const defineTool = <Input>(tool: Tool<Input>): Tool => tool;

interface Loop {
  model: Model;
  role: 'producer' | 'critic';
  instructions: string;
  task: string;
  tools: Tool[];
  turns: number;
  signal?: AbortSignal;
}

function answer({ function: call }: ToolCall, tools: Tool[]): unknown {
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool)
    return { error: `There is no tool "${call.name}". The tools: ${tools.map(({ name }) => name).join(', ')}.` };
  let input: unknown;
  try {
    input = JSON.parse(call.arguments);
  } catch {
    return { error: 'The arguments are not valid JSON.' };
  }
  const parsed = tool.input.safeParse(input);
  return parsed.success ? tool.run(parsed.data) : { error: z.prettifyError(parsed.error) };
}

/** A fresh conversation, which runs until the model calls no tool. Gives the model's last words. */
export async function runToolLoop({ model, role, instructions, task, tools, turns, signal }: Loop): Promise<string> {
  const declared = tools.map(({ name, description, input }) => {
    const { $schema, ...parameters } = z.toJSONSchema(input, { io: 'input' });
    return { type: 'function', function: { name, description, parameters } };
  });
  const messages: object[] = [
    { role: 'system', content: instructions },
    { role: 'user', content: task },
  ];
  for (let turn = 1; turn <= turns; turn++) {
    const reply = await model.complete({ messages, tools: declared }, signal);
    if (!reply.tool_calls?.length) return wordsOfReply(reply).trim();
    messages.push({ ...reply, role: 'assistant' });
    for (const call of reply.tool_calls) {
      messages.push({ role: 'tool', tool_call_id: call.id, content: JSON.stringify(await answer(call, tools)) });
    }
  }
  const advice = role === 'producer' ? 'a narrower intent' : 'without the critique';
  throw new DeckError(`The ${role} reached its cap of ${turns} turns. Try ${advice}, or a stronger model.`);
}
