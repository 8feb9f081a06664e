// `definePack({ name, description, input, output, run })`, and `defineTool` alike.
import { resolve } from '../evaluate/options.js';
import type { Dialect } from './dialect.js';
import { definitionOf, partsOf } from './fields.js';

export const definePack: Dialect = {
  languages: ['typescript'],
  cue: /\b(define|create|make)\w*(Pack|Tool)\s*[(<]/,

  called({ name, args, scope, at }, sightings) {
    const noun = /^define(Pack|Tool)$/.exec(name)?.[1];
    const object = noun && resolve(args[0]);
    if (!object || object.kind !== 'struct' || !partsOf(object)('name')) return undefined;
    sightings.add('declared', { ...definitionOf(object, scope, at), kind: noun === 'Pack' ? 'pack' : 'tool', at }, at);
    return undefined;
  },
};
