import { anyOf } from './patterns.js';

export const COMING = anyOf(`
  planned, proposed, upcoming, coming soon, future, todo, wip, roadmap
  not (?:yet )?(?:implemented|shipped|available|built)(?: yet)?
`);

export const GONE = anyOf(`
  removed, deprecated, dropped, retired, renamed, replaced, superseded, merged into, consolidated, obsolete, gone, legacy
  no longer
`);
