export { PackdocsError } from './base/errors.js';
export type { Catalog, JsonSchema, Pack, Pipeline, SourceLocation, Step, Unresolved } from './catalog/model.js';
export { check, type CheckOptions, type CheckResult } from './check/check.js';
export { loadCatalog } from './check/load-catalog.js';
export type { ProjectOptions } from './check/project.js';
export type { ConfigInput as PackdocsConfig } from './config/schema.js';
export type { Recipe, RecipeProof } from './recipes/model.js';
export type { Finding, RuleId, Severity, Unchecked } from './verdicts/model.js';
export type { Report, Summary } from './verdicts/report.js';
