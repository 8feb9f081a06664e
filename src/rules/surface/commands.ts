import { didYouMean, nearMatches } from '../../base/nearest.js';
import type { Verdict } from '../../verdicts/model.js';
import type { RuleDefinition } from '../definition.js';
import { driftAt, listOf, verifiedAt } from '../support/verdicts.js';
import { ruleAt, sureLaunches, type Scene } from './scene.js';

/** A program with subcommands may take other words too, so only a slip of one is an error. */
export function* judgeCommands(rule: RuleDefinition, scene: Scene): Iterable<Verdict> {
  const { identity } = scene;
  // cobra declares the program itself as a command.
  const commands = identity.packages
    .flatMap(({ commands = [] }) => commands)
    .filter((name) => !identity.isKin(name) && name !== 'server');
  const claim = { kind: 'command' };
  for (const { command } of commands.length > 0 ? sureLaunches(scene) : []) {
    if (!command || /^(help|completion)$/.test(command.text)) continue;
    const { text } = command;
    if (identity.packages.some((own) => own.commands?.includes(text)))
      yield verifiedAt(ruleAt(command, rule), command, claim);
    else
      yield driftAt(ruleAt(command, rule), command, {
        claim,
        severity: nearMatches(text, commands).length > 0 ? 'error' : 'warning',
        subject: text,
        message: `The program has no command "${text}".${didYouMean(text, commands)} Its commands: ${listOf(commands)}.`,
      });
  }
}
