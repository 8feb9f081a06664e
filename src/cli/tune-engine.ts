import { setFlagsFromString } from 'node:v8';

/**
 * V8's defaults suit a server. A check is over in a second or two, so optimising code early never pays off, and it
 * takes a core from the check. These are set on the command line only: a library must not change its host's engine.
 */
const FOR_A_SHORT_RUN = [
  '--always-sparkplug',
  '--interrupt-budget=600000',
  '--liftoff-only',
  '--regexp-tier-up-ticks=0',
  '--semi-space-growth-factor=16',
];

export function tuneEngine(): void {
  // Later versions of V8 lack some of these flags, and would print a complaint.
  if (process.versions.node.startsWith('20.')) FOR_A_SHORT_RUN.forEach((flag) => setFlagsFromString(flag));
}
