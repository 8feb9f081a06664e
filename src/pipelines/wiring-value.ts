import { isRecord, type Json, type JsonObject } from '../base/json.js';
import { nearMatches } from '../base/nearest.js';
import type { Side } from '../catalog/model.js';
import { formatPath, parseTemplate, soleReference, type PathKey, type Reference } from './grammar.js';
import { literalFault } from './literal.js';
import { isMatcherName } from './matchers.js';
import type { Place } from './model.js';
import { Shape } from './shape.js';
import { holdsMatchers, matcherFault, operandShape } from './wiring-matcher.js';
import { traceReference, type StepContext } from './wiring-reference.js';

/** A place in a step's input, or in the output that it expects, with what the schema wants there. */
export interface Slot {
  side: Side;
  /** The path of the whole input or expectation in the definition. */
  top: PathKey[];
  /** From `top` down to this place. */
  field: PathKey[];
  shape: Shape;
  isRequired?: boolean;
  /** The step is meant to fail, so a value that the schema refuses may be its very point. */
  provokesError?: boolean;
}

const pathOf = ({ top, field }: Slot): PathKey[] => [...top, ...field];

function nameOf({ side, field }: Slot, { subject }: StepContext): string {
  return `The ${side}${field.length > 0 ? ` "${formatPath(field)}"` : ''} of ${subject}`;
}

function refuse(slot: Slot, context: StepContext, fault: string, token = ''): void {
  if (slot.provokesError) return;
  const place: Place = { path: pathOf(slot), part: 'value', token };
  context.report.errors.push({ ...place, subject: context.subject, message: `${nameOf(slot, context)} ${fault}.` });
}

function checkReference(reference: Reference, slot: Slot, context: StepContext): Shape | undefined {
  const { text } = reference;
  const source = traceReference(reference, pathOf(slot), context);
  if (source?.optionalField && slot.isRequired) {
    const message = `${nameOf(slot, context)} is required, but step "${reference.step}" may not return "${source.optionalField}".`;
    context.report.warnings.push({ path: pathOf(slot), part: 'value', token: text, subject: context.subject, message });
  }
  return source?.shape;
}

function checkWholeReference(reference: Reference, slot: Slot, context: StepContext): void {
  const shape = checkReference(reference, slot, context);
  if (!shape) return;
  const { text, root } = reference;
  if (!shape.fits(slot.shape)) {
    return refuse(slot, context, `must be of type ${slot.shape.describe()}, but gets ${shape.describe()}`, text);
  }
  const example = root === 'inputs' ? (shape.schema.example as Json | undefined) : undefined;
  const fault = example !== undefined && literalFault(example, slot.shape);
  if (fault) refuse(slot, context, `${fault} in the example`, text);
}

function checkTemplate(template: string, slot: Slot, context: StepContext): void {
  const parts = parseTemplate(template);
  const whole = soleReference(parts);
  if (whole) return checkWholeReference(whole, slot, context);
  for (const part of parts) {
    if (part.kind === 'reference') checkReference(part, slot, context);
    if (part.kind !== 'malformed') continue;
    const { subject, report } = context;
    report.errors.push({ path: pathOf(slot), part: 'value', token: part.text, subject, message: part.reason });
  }
  if (parts.every(({ kind }) => kind !== 'malformed') && !Shape.TEXT.fits(slot.shape)) {
    refuse(slot, context, `must be of type ${slot.shape.describe()}, but a reference inside text gives a string`);
  }
}

function checkFields(value: JsonObject, slot: Slot, context: StepContext): void {
  const { report, subject } = context;
  const { shape, side, field: parent } = slot;
  const required = side === 'input' ? shape.requiredNames : [];
  for (const [key, item] of Object.entries(value)) {
    const [child, field] = [shape.child(key), [...parent, key]];
    const about = { path: [...slot.top, ...field], part: 'key' as const, token: key, subject };
    const named = `${side} "${formatPath(field)}"`;
    if (!child) {
      const advice = shape.suggest(key, parent.length === 0 ? side : 'field');
      report.errors.push({ ...about, message: `${subject} has no ${named}.${advice}` });
    } else if (child !== Shape.UNKNOWN) report.verified += 1;
    else if (parent.length === 0)
      report.unchecked.push({ ...about, message: `no schema says if ${subject} has the ${named}` });
    checkValue(item, { ...slot, field, shape: child ?? Shape.UNKNOWN, isRequired: required.includes(key) }, context);
  }
}

function checkMatchers(matchers: JsonObject, slot: Slot, context: StepContext): void {
  const { report, subject } = context;
  for (const [key, operand] of Object.entries(matchers)) {
    const fault = matcherFault(key, matchers, slot.shape);
    if (fault) {
      const message = `${nameOf(slot, context)} ${fault}`;
      report.errors.push({ path: [...pathOf(slot), key], part: 'key', token: key, subject, message });
    } else if (isMatcherName(key)) {
      const shape = operandShape(key, operand, slot.shape);
      checkValue(operand, { ...slot, field: [...slot.field, key], shape }, context);
    }
  }
}

/** Holds a step's input or expectation, and each reference in it, against the schemas. */
export function checkValue(value: Json, slot: Slot, context: StepContext): void {
  if (typeof value === 'string' && value.includes('${{')) return checkTemplate(value, slot, context);
  if (slot.side === 'output' && isRecord(value) && holdsMatchers(value, slot.shape)) {
    return checkMatchers(value, slot, context);
  }
  const fault = literalFault(value, slot.shape);
  if (fault) refuse(slot, context, fault);
  // Inside a value of the wrong kind, the references still have to resolve.
  const shape = fault ? Shape.UNKNOWN : slot.shape;
  if (Array.isArray(value)) {
    const items = shape.child(0) ?? Shape.UNKNOWN;
    value.forEach((item, index) => checkValue(item, { ...slot, field: [...slot.field, index], shape: items }, context));
  } else if (isRecord(value)) {
    checkFields(value, { ...slot, shape }, context);
    // What the top of an input lacks is reported at the pack's name, by the check of the step.
    const absent = slot.side === 'input' && slot.field.length > 0 ? absentFields(value, shape) : [];
    for (const name of absent) refuse(slot, context, `lacks its required field "${name}"`);
  }
}

/** Leaves out a field that is only misspelt: that slip has been reported, with its suggestion. */
export function absentFields(value: JsonObject, shape: Shape): string[] {
  const names = shape.fields.map(({ name }) => name);
  const meant = Object.keys(value).map((key) => (shape.child(key) ? key : nearMatches(key, names)[0]));
  return shape.requiredNames.filter((name) => !meant.includes(name));
}
