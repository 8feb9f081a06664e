import { didYouMean } from '../base/nearest.js';
import { formatPath, type PathKey, type Reference } from './grammar.js';
import type { PipelineStep, Place } from './model.js';
import { Shape } from './shape.js';
import type { Wiring } from './wiring-report.js';

/** What the references in one step can see, and where their problems go. */
export interface StepContext {
  report: Wiring;
  /** The pack of the step that is being checked. */
  subject: string;
  inputs: Shape;
  hasScratch: boolean;
  earlier: readonly PipelineStep[];
  /** The step itself, then those after it. */
  remaining: readonly PipelineStep[];
  outputOf(step: PipelineStep): Shape;
}

/** What a reference will give. */
export interface Source {
  shape: Shape;
  /** The first field on the way to it that an output may leave out. */
  optionalField?: string;
}

const HOMES = {
  scratch: 'only a recipe has a scratch folder',
  event: 'only the inputs of a webhook can read its event',
};

function placeOf({ text }: Reference, path: PathKey[], token: PathKey, offset = 0): Place {
  return { path, part: 'value', token: String(token), within: { text, offset } };
}

function whyUnreadable(id: string, { earlier, remaining }: StepContext): string {
  if (earlier.some((step) => step.id === id)) return `Step "${id}" expects an error, so it has no output.`;
  if (remaining[0]?.id === id) return `Step "${id}" cannot read its own output.`;
  if (remaining.some((step) => step.id === id)) return `Step "${id}" runs later, so its output does not exist yet.`;
  const ids = earlier.map((step) => step.id);
  const choices = ids.length > 0 ? ` The earlier steps: ${ids.join(', ')}.` : '';
  return `There is no step "${id}".${didYouMean(id, ids) || choices}`;
}

function walk(reference: Reference, at: PathKey[], context: StepContext, step?: PipelineStep): Source | undefined {
  const { report } = context;
  const subject = step?.pack ?? context.subject;
  const source: Source = { shape: step ? context.outputOf(step) : context.inputs };
  for (const [depth, key] of reference.path.entries()) {
    const place = placeOf(reference, at, key, reference.offsets.path[depth]);
    const named = formatPath(reference.path.slice(0, depth + 1));
    const { shape } = source;
    const child = shape.child(key);
    if (!child) {
      const [lack, noun] = step ? [`${step.pack} has no`, 'output'] : ['There is no', 'input'];
      const advice = shape.suggest(key, depth === 0 ? noun : 'field');
      report.errors.push({ ...place, subject, message: `${lack} ${noun} "${named}".${advice}` });
      return undefined;
    }
    if (child === Shape.UNKNOWN) {
      // Inputs that nobody declared are whatever the caller gives, so nothing is claimed of them.
      if (step)
        report.unchecked.push({ ...place, subject, message: `no schema says if ${subject} returns "${named}"` });
      return { ...source, shape: child };
    }
    if (step && shape.isOptional(key)) source.optionalField ??= named;
    source.shape = child;
  }
  report.verified += 1;
  return source;
}

/** Follows a reference through the schemas. Undefined, with the problem reported, where it leads nowhere. */
export function traceReference(reference: Reference, at: PathKey[], context: StepContext): Source | undefined {
  const { root, step: id = '', offsets, text } = reference;
  if (root === 'inputs') return walk(reference, at, context);
  if (root === 'scratch' && context.hasScratch) return { shape: Shape.TEXT };
  if (root !== 'steps') {
    const message = `${text} cannot stand here: ${HOMES[root]}.`;
    context.report.errors.push({ path: at, part: 'value', token: text, subject: context.subject, message });
    return undefined;
  }
  const step = context.earlier.findLast((earlier) => earlier.id === id);
  if (step && step.expectError === undefined) return walk(reference, at, context, step);
  const place = placeOf(reference, at, id, offsets.step);
  context.report.errors.push({ ...place, subject: context.subject, message: whyUnreadable(id, context) });
  return undefined;
}
