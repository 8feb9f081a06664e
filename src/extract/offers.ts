// The prompts and resources that are met as tools are read.
import { perObject } from '../base/remember.js';
import type { Definition } from './dialects/dialect.js';
import type { Value } from './evaluate/values.js';
import type { Sightings } from './sightings.js';

export interface Offer extends Pick<Definition, 'name' | 'at' | 'description' | 'input'> {
  kind: 'prompts' | 'resources';
  uri?: Value;
  mimeType?: Value;
}

export const offersIn = perObject<Sightings, [], Offer[]>(() => []);
