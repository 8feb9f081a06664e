import type { Pipeline } from '../catalog/model.js';
import type { WiringProblem } from '../pipelines/wiring.js';
import { atLine, type Verdict } from '../verdicts/model.js';
import { wiringOf, wiringVerdicts, type Project } from './wiring-verdicts.js';

function judgePipeline({ id, steps, source }: Pipeline, project: Project): Verdict[] {
  const { config, catalog } = project;
  const span = atLine(source ?? { file: config.snapshot ?? config.file ?? 'config', line: 1 });
  const wiring = wiringOf({ steps }, project);
  // The source gives a line for the pipeline only, so the message has to name the step.
  const inPipeline = (problem: WiringProblem): WiringProblem => ({
    ...problem,
    subject: id,
    message: `In ${id}, step ${Number(problem.path[1]) + 1}: ${problem.message}`,
  });
  const named = { ...wiring, errors: wiring.errors.map(inPipeline), warnings: [] };
  return wiringVerdicts(named, ({ token, path }) => ({ ...span, token: token || String(path.at(-1)) }), catalog);
}

/** `bad-wiring` for the pipelines that the registry itself ships, at their source lines. */
export function judgePipelines(project: Project): Verdict[] {
  return project.catalog.pipelines.flatMap((pipeline) => judgePipeline(pipeline, project));
}
