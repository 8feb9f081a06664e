import type { Definition } from '../define.js';
import { artifactGet, artifactList, artifactPut, artifactVerifyManifest } from './artifact.js';
import { docsRead, docsSearch } from './docs.js';

/** All that the server offers, in the order in which it lists them. */
export const DEFINITIONS: Definition[] = [
  artifactPut,
  artifactGet,
  artifactList,
  artifactVerifyManifest,
  docsSearch,
  docsRead,
];
