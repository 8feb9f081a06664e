// Client config and shell lines, in blocks of code and in code spans.
import { posix } from 'node:path';
import { matchesOf } from '../../base/matches.js';
import type { Passage, Range } from '../document/passage.js';
import type { Page, ReadContext } from '../page.js';
import { objectsInText } from '../values/in-code.js';
import { readClientConfig, readEntries } from './client-config.js';
import { resolveCommand } from './launchers.js';
import type { ItemClaim, LaunchClaim, SurfaceClaim } from './model.js';
import { commandsIn } from './shell.js';

const SHELL = /^(|sh|bash|zsh|fish|shell|console|shell-session|terminal|powershell|pwsh|ps1|cmd|bat)$/;
const SETTINGS = /^(\.?env|dotenv|ini|properties|text|txt)$/;
const ASSIGNMENT = /(?<=^[ \t]*(?:\$ )?(?:export |set |\$env:)?)[A-Z][A-Z\d]*(?:_[A-Z\d]+)*(?= ?=)/gm;

function* launchesIn(passage: Passage, mayLaunch: (line: string) => boolean, range?: Range): Iterable<LaunchClaim> {
  for (const words of commandsIn(passage, mayLaunch, range)) {
    const started = resolveCommand(words);
    if (started) yield { ...started, kind: 'launch', form: started.entry ? 'config' : 'shell', tools: [] };
  }
}

function assignmentsIn(passage: Passage): ItemClaim<'variable'>[] {
  const tokens = Array.from(matchesOf(ASSIGNMENT, passage.text), ({ index, 0: name }) =>
    passage.token(index, index + name.length),
  );
  const peers = tokens.map(({ text }) => text);
  return tokens.map((token) => ({ kind: 'variable', token, form: 'code', isLabelled: false, peers }));
}

/** A line of a shell is worth splitting only if it has a flag, a variable, a path, a word that launches have, or the project's name. */
const MAY_LAUNCH = /\s\[?--?[a-z]|=|mcp|\.\/|\b(npx|bunx|dlx|uvx?|pipx?|npm|node|python3?|docker|go) /i;

function* readWritten({ spots }: Page, { projectWords }: ReadContext): Iterable<SurfaceClaim> {
  const mayLaunch = (text: string): boolean =>
    MAY_LAUNCH.test(text) || projectWords.some((word) => text.includes(`${word} `));
  for (const { block, passage } of spots) {
    if (block.type === 'code') {
      const isShell = SHELL.test(block.language) && !/^\s*[{["]/.test(passage.text);
      yield* readClientConfig(block);
      if (isShell && mayLaunch(passage.text)) yield* launchesIn(passage, mayLaunch);
      if (isShell || SETTINGS.test(block.language)) yield* assignmentsIn(passage);
      continue;
    }
    // A `<pre>` is a paragraph.
    if (passage.text.includes('"mcpServers"')) yield* readEntries(objectsInText(passage), passage, 'config');
    for (const mark of passage.marks) {
      if (mark.kind !== 'code') continue;
      const code = passage.text.slice(mark.start, mark.end);
      if (/^[\w./][^ ]* /.test(code) && mayLaunch(code)) yield* launchesIn(passage, mayLaunch, mark);
    }
  }
}

/** Once a page has installed `@studio/kiln`, its `npx kiln` finds that program, and fetches no package. */
export function* readCommands(page: Page, context: ReadContext): Iterable<SurfaceClaim> {
  const installed = new Set<string>();
  for (const claim of readWritten(page, context)) {
    if (claim.kind !== 'launch' || claim.way !== 'npm') yield claim;
    else {
      const { token, isInstall, program } = claim;
      if (isInstall && token.text.startsWith('@')) installed.add(posix.basename(token.text));
      yield !isInstall && !program && installed.has(token.text) ? { ...claim, way: 'program' } : claim;
    }
  }
}
