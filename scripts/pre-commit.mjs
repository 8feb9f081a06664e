#!/usr/bin/env node
// The entry of the pre-commit hooks. It builds the command line once, in pre-commit's own clone of this repository.
// pre-commit's support for Node will not do: its global install from git lacks the tools that "prepare" needs.
import { execFileSync } from 'node:child_process';
import { existsSync, renameSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const home = new URL('../dist/hook', import.meta.url);

if (!existsSync(home)) {
  // A build that is cut short must not pass for a whole one.
  const draft = `${fileURLToPath(home)}-${process.pid}`;
  execFileSync(process.execPath, [fileURLToPath(new URL('install-cli.mjs', import.meta.url)), draft]);
  renameSync(draft, home);
}
await import(`${home}/bin/packdocs.mjs`);
