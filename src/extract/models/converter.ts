// A project's own `toJsonSchema(zodSchema)` works on zod's internals, which cannot be followed. Its name says what it gives.
import { optionsOf } from '../evaluate/options.js';
import type { CallModel } from '../evaluate/semantics.js';
import { isZod } from '../schemas/zod.js';

export const converter: CallModel = ({ callee, name, args: [schema] }) => {
  if (callee.kind !== 'closure' || !schema || !/json_?schema|to\w*(mcp|input)schema/i.test(name)) return undefined;
  const isSchema = isZod(schema) && optionsOf(schema).every(({ kind }) => kind === 'unknown');
  return isSchema ? { kind: 'unknown', name: 'toJSONSchema', args: [schema] } : undefined;
};
