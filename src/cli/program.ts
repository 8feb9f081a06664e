import { Command, CommanderError } from 'commander';
import { PackdocsError } from '../base/errors.js';
import { packageVersion } from '../base/package-root.js';
import { addBaselineCommand } from './baseline.js';
import { addCatalogCommand } from './catalog.js';
import { addCheckCommand } from './check.js';
import { addDeckCommand } from './deck.js';
import { addDiffCommand } from './diff.js';
import { addExplainCommand } from './explain.js';
import { addFixCommand } from './fix.js';
import { addGenerateCommand } from './generate.js';
import { addInitCommand } from './init.js';
import { addLspCommand } from './lsp.js';
import { notify } from './options.js';
import { addRecipeCommand } from './recipe.js';
import { addServeCommand } from './serve.js';

const COULD_NOT_RUN = 2;

// Each command imports its work inside its action, so that none pays for another's start-up.
const COMMANDS = [
  addCheckCommand,
  addExplainCommand,
  addCatalogCommand,
  addDiffCommand,
  addFixCommand,
  addGenerateCommand,
  addBaselineCommand,
  addInitCommand,
  addRecipeCommand,
  addLspCommand,
  addServeCommand,
  addDeckCommand,
];

export async function runProgram(): Promise<void> {
  const program = new Command('packdocs')
    .description('Checks the docs of agent tools against their source, and proves recipes live.')
    .version(packageVersion())
    .exitOverride();
  for (const addCommand of COMMANDS) addCommand(program);

  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof PackdocsError) notify(`packdocs: ${error.message}`);
    else if (!(error instanceof CommanderError))
      console.error('packdocs met a bug of its own. Please report it:', error);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
  }
}
