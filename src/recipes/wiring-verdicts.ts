import { wildcardMatcher } from '../base/wildcard.js';
import type { Catalog } from '../catalog/model.js';
import type { Config } from '../config/load.js';
import { checkWiring, type Definition, type Wiring, type WiringProblem } from '../pipelines/wiring.js';
import { drifted, unchecked, verified, type Severity, type Verdict } from '../verdicts/model.js';
import type { Locate } from './front-matter.js';
import type { RunRequest } from './model.js';

export interface Project {
  config: Config;
  catalog: Catalog;
}

export interface RunningProject extends Project {
  run?: RunRequest;
  onProgress?: (message: string) => void;
}

const rule = 'bad-wiring';

export function wiringOf(definition: Definition, { config, catalog }: Project): Wiring {
  return checkWiring(definition, {
    packs: catalog.packs,
    ambient: config.ambient,
    mayExist: wildcardMatcher(config.allow),
  });
}

export function wiringVerdicts(wiring: Wiring, locate: Locate, { packs }: Catalog): Verdict[] {
  const finding = (problem: WiringProblem, severity: Severity): Verdict => {
    const { subject, message } = problem;
    const definedAt = packs.find(({ name }) => name === subject)?.source;
    return drifted({ rule, severity, ...locate(problem), subject, message, ...(definedAt && { definedAt }) });
  };
  return [
    ...wiring.errors.map((problem) => finding(problem, 'error')),
    ...wiring.warnings.map((problem) => finding(problem, 'warning')),
    ...wiring.unchecked.map((problem) => unchecked({ rule, ...locate(problem), reason: problem.message })),
    ...Array.from({ length: wiring.verified }, () => verified(rule)),
  ];
}
