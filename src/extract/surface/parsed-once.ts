import type { TextFile } from '../../base/text-file.js';
import type { FrontEnd } from '../languages/load.js';
import type { Lowering } from '../languages/lowering.js';
import type { ModuleSyntax } from '../languages/syntax.js';

function remembered<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new Map<Key, Result>();
  return (key) => results.get(key) ?? results.set(key, compute(key)).get(key)!;
}

/** The same front end, for more than one reading of the same files. */
export function parsingOnce(frontEnd: FrontEnd): FrontEnd {
  return {
    ...frontEnd,
    open: remembered<TextFile, Lowering>(frontEnd.open),
    lowerModule: remembered<Lowering, ModuleSyntax>(frontEnd.lowerModule),
  };
}
