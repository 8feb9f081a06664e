// As much of GitHub's runner as the written workflow and the action use.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { git, NPM_SETTINGS } from '../support/clone.js';
import { createProject, run } from '../support/project.js';

export const readYaml = (...path) => parse(readFileSync(join(...path), 'utf8'));

function evaluate(template, context) {
  const valueOf = (path) => path.split('.').reduce((value, key) => value?.[key], context) ?? '';
  return String(template).replace(/\$\{\{ (.*?) \}\}/g, (_, expression) => {
    const [left, right] = expression.split(' != ');
    return right ? `'${valueOf(left)}'` !== right : (expression.split(' || ').map(valueOf).find(Boolean) ?? '');
  });
}

const evaluateAll = (values = {}, context) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, evaluate(value, context)]));

export class Runner {
  cache = createProject();
  temp = createProject();

  /** `actions` gives the repository for each `owner/name`. */
  constructor(actions = {}) {
    this.actions = actions;
  }

  /** Runs the steps on a checkout of the repository's head, and gives `{ code, log, summary }`. */
  async runJob(repository, steps, event = {}) {
    execFileSync('rm', ['-rf', this.temp]);
    const files = createProject({ summary: '' });
    const job = { repository, event, workspace: createProject(), files, log: '' };
    const code = await this.runSteps(steps, job, {});
    return { code, log: job.log, summary: readFileSync(join(files, 'summary'), 'utf8') };
  }

  async runSteps(steps, job, inputs, actionPath) {
    const context = { github: { event: job.event }, inputs, steps: {} };
    for (const step of steps) {
      if (step.if && evaluate(step.if, context) !== 'true') continue;
      const { code = 0, outputs } = await (step.run
        ? this.shell(step, job, context, actionPath)
        : this.use(step, job, context));
      if (code !== 0) return code;
      context.steps[step.id] = { outputs };
    }
    return 0;
  }

  async shell(step, job, context, actionPath) {
    const output = join(job.files, 'output');
    writeFileSync(output, '');
    const { code, stdout, stderr } = await run('bash', ['-eo', 'pipefail', '-c', step.run], {
      cwd: join(job.workspace, evaluate(step['working-directory'] ?? '.', context)),
      env: {
        ...NPM_SETTINGS,
        ...{ RUNNER_TEMP: this.temp, GITHUB_ACTION_PATH: actionPath },
        ...{ GITHUB_OUTPUT: output, GITHUB_STEP_SUMMARY: join(job.files, 'summary') },
        ...evaluateAll(step.env, context),
      },
    });
    job.log += stdout + stderr;
    return {
      code,
      outputs: Object.fromEntries(
        readFileSync(output, 'utf8')
          .split('\n')
          .map((line) => line.split('=')),
      ),
    };
  }

  async use(step, job, context) {
    const [name, ref] = step.uses.split('@');
    const given = evaluateAll(step.with, context);
    const cached = join(this.cache, given.key ?? '');
    switch (name) {
      case 'actions/checkout':
        git(
          job.workspace,
          'clone',
          '--quiet',
          ...(given['fetch-depth'] === '0' ? [] : ['--depth=1']),
          `file://${job.repository}`,
          '.',
        );
        return {};
      case 'actions/setup-node':
        return {};
      case 'actions/cache/save':
        cpSync(given.path, cached, { recursive: true, verbatimSymlinks: true });
        return {};
      case 'actions/cache/restore':
        if (existsSync(cached)) cpSync(cached, given.path, { recursive: true, verbatimSymlinks: true });
        return { outputs: { 'cache-hit': String(existsSync(cached)) } };
    }
    const folder = createProject();
    git(folder, 'clone', '--quiet', this.actions[name], '.');
    git(folder, 'checkout', '--quiet', ref);
    const { inputs, runs } = readYaml(folder, 'action.yml');
    const defaults = Object.entries(inputs).map(([key, input]) => [key, evaluate(input.default, context)]);
    return { code: await this.runSteps(runs.steps, job, { ...Object.fromEntries(defaults), ...given }, folder) };
  }
}
