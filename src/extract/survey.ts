import type { TextFile } from '../base/text-file.js';
import { dialectsOf } from './dialects/index.js';
import { Explorer } from './evaluate/explore.js';
import { Machine, type Observer } from './evaluate/machine.js';
import { Modules } from './evaluate/modules.js';
import type { FrontEnd } from './languages/load.js';
import { textAt, type Place } from './languages/syntax.js';
import { expand } from './schemas/index.js';
import { mayRegisterPacks } from './screen.js';
import { Sightings } from './sightings.js';
import { isBundle } from './source-files.js';
import type { SourceTree } from './source-tree.js';

/** Names of functions that may register something, whatever their code looks like. */
const WATCHED = /tool|pack$|regist|pipeline|requesthandler|^(add|mount|import_server|server)$/i;

/** A call to a project's own function that registers, such as `registerAdminTools(server)`. */
const REGISTERING_CALL = /\b(regist\w*|\w*tools?|push|append)\s*\(/i;

const cues = new WeakMap<Place, boolean>();

export function hasCue(at: Place): boolean {
  if (!cues.has(at)) cues.set(at, mayRegisterPacks(at.source.file, textAt(at)));
  return cues.get(at)!;
}

export interface Survey {
  sightings: Sightings;
  modules: Modules;
}

/** Evaluates the files of one language, and collects what the dialects see. */
export function survey(sources: TextFile[], frontEnd: FrontEnd, tree: SourceTree): Survey {
  const dialects = dialectsOf(frontEnd.name);
  const sightings = new Sightings(() => machine);
  const observer: Observer = {
    watches: (name) => WATCHED.test(name),
    mayRegister: (at) =>
      hasCue(at) || (REGISTERING_CALL.test(textAt(at)) && /tool|regist/i.test(textAt(at).replace(/^.*/, ''))),
    spread: (value) => expand(value),
    created: (object, scope) => dialects.forEach((dialect) => dialect.created?.(object, scope, sightings)),
    called: (call) => {
      for (const dialect of dialects) {
        const result = dialect.called?.(call, sightings);
        if (result) return result;
      }
      return undefined;
    },
  };
  const machine: Machine = new Machine(observer);
  const modules = new Modules(frontEnd, tree, machine);
  // A table of tools may have no mark but its words. In Go, every form has a cue.
  const isSeed = ({ file, text }: TextFile): boolean =>
    mayRegisterPacks(file, text) ||
    (frontEnd.name !== 'go' &&
      /tool/i.test(file + text) &&
      /description/.test(text) &&
      /schema|parameters/i.test(text));
  const written = sources.filter((source) => !isBundle(source));
  const explored = written.some(isSeed) ? written : sources;
  new Explorer(explored, modules, machine).explore(explored.filter(isSeed), hasCue);
  for (const work of sightings.afterwards) work();
  return { sightings, modules };
}
