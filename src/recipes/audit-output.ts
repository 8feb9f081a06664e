import type { Json } from '../base/json.js';
import type { JsonSchema } from '../catalog/model.js';
import { fieldsOf } from '../catalog/schema.js';
import { schemaViolations, type SchemaViolation } from '../catalog/validate.js';
import type { Config } from '../config/load.js';
import { JOB_ID_FIELDS } from '../mcp/job-state.js';
import { formatPath } from '../pipelines/grammar.js';

const SHOWN_VIOLATIONS = 3;

/** Undefined where the schema cannot be used. */
export function outputViolations(schema: JsonSchema, output: Json, config: Config): SchemaViolation[] | undefined {
  const declared = fieldsOf(schema).map(({ name }) => name);
  const jobIds = config.server?.jobs ? [config.server.jobs.id] : JOB_ID_FIELDS;
  // The schema of a tool that starts a job describes its first reply, and not the result that the job ends in.
  if (jobIds.some((name) => declared.includes(name))) return undefined;
  const outside = [...config.ambient.outputs, ...jobIds].filter((name) => !declared.includes(name));
  return schemaViolations(schema, output)?.filter(({ path }) => !outside.includes(String(path[0])));
}

export function describeViolations(violations: SchemaViolation[]): string {
  const shown = violations
    .slice(0, SHOWN_VIOLATIONS)
    .map(({ path, message }) => `${path.length === 0 ? 'it' : `"${formatPath(path)}"`} ${message}`);
  const more = violations.length > shown.length ? `, and ${violations.length - shown.length} more` : '';
  return `The output does not fit its schema: ${shown.join('; ')}${more}.`;
}
