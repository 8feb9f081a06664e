import { perObject } from '../../base/remember.js';
import type { FrontEnd } from '../languages/load.js';

/** The same front end, for more than one reading of the same files. */
export function parsingOnce(frontEnd: FrontEnd): FrontEnd {
  return {
    ...frontEnd,
    open: perObject(frontEnd.open),
    lowerModule: perObject(frontEnd.lowerModule),
  };
}
