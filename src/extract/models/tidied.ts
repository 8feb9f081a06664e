// A Go function that copies or tidies a finished schema walks all of it, which costs much and changes no field.
import { copyOf } from '../evaluate/library/functions.js';
import { resolve } from '../evaluate/options.js';
import type { CallModel } from '../evaluate/semantics.js';

export const tidied: CallModel = ({ callee, name, args: [given] }) => {
  if (callee.kind !== 'closure' || !/^(clone|copy|normali[sz]e|saniti[sz]e)\w*Schema/i.test(name)) return undefined;
  const schema = resolve(given);
  const isFinished = schema.kind === 'struct' && (schema.fields.has('properties') || schema.fields.has('Properties'));
  return isFinished && callee.syntax.results?.length ? copyOf(schema) : undefined;
};
