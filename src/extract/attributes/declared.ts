// The one reader of tools, prompts and resources that are declared by an attribute. An SDK only describes its own.
import type { JsonSchema } from '../../catalog/model.js';
import type { Definition, Dialect } from '../dialects/dialect.js';
import { evaluate } from '../evaluate/expressions.js';
import { resolve, textOf } from '../evaluate/options.js';
import type { Scope } from '../evaluate/scope.js';
import { constant, UNKNOWN, type Cell, type Class, type Closure, type Known, type Value } from '../evaluate/values.js';
import { classBehind } from '../languages/compiled/scopes.js';
import { textAt, type LanguageName } from '../languages/syntax.js';
import { offersIn, type Offer } from '../offers.js';
import type { Reading } from '../schemas/reading.js';
import { objectOf, type Serializer, type Slot, type SlotRule } from '../schemas/typed.js';
import { Attributes } from './attributes.js';

/** A function or a type, with what is needed to read its attributes. */
export interface Declared {
  subject: Closure | Class;
  name: string;
  attributes: Attributes;
  /** The class around it. */
  owner?: Class;
  scope: Scope;
}

export type Statement = Pick<Definition, 'name' | 'description' | 'input' | 'output' | 'annotations'> &
  Pick<Offer, 'uri' | 'mimeType'> & { isConditional?: boolean };

/** What one attribute declares. `read` gives nothing where the server does not offer it. */
export interface Marker {
  kind: 'tools' | Offer['kind'];
  read(declared: Declared, attribute: string): Statement | undefined;
}

/** Each function and class that has the cue, in a file or a class. Nothing else is evaluated. */
export function* declaredIn(
  cells: Map<string, Cell>,
  cue: RegExp,
  owner?: Class,
  seen = new Set<Known>(),
): Generator<Declared> {
  for (const { value, at } of [...cells.values()]) {
    const known = at && cue.test(textAt(at)) ? resolve(value) : UNKNOWN;
    const subject = known.kind === 'closure' ? known : classBehind(known);
    if (!subject || seen.has(subject) || subject.syntax.at.source !== at?.source) continue;
    seen.add(subject);
    const holder = subject.kind === 'class' ? subject : owner;
    const scope = holder ? subject.scope.within(holder) : subject.scope;
    yield { subject, name: subject.syntax.name ?? '', attributes: new Attributes(subject.syntax, scope), owner, scope };
    if (subject.kind === 'class') yield* declaredIn(subject.statics.fields, cue, subject, seen);
  }
}

/** The parameters of a function. One that could not be parsed has no name. */
export function parametersOf({ subject, scope }: Declared): Slot[] {
  return (subject.kind === 'closure' ? subject.syntax.parameters : []).map((parameter) => ({
    name: parameter.target.kind === 'name' ? parameter.target.name : '',
    type: parameter.type ? resolve(evaluate(parameter.type, scope)) : UNKNOWN,
    fallback: parameter.fallback && evaluate(parameter.fallback, scope),
    attributes: new Attributes(parameter, scope),
    at: parameter.at,
  }));
}

/** The input that the parameters of a function make. */
export const inputFrom =
  (declared: Declared, ruleOf: (parameter: Slot) => SlotRule, serializer: Serializer) =>
  (reading: Reading): JsonSchema =>
    objectOf(parametersOf(declared), (slot) => (slot.name ? ruleOf(slot) : 'unknown'), serializer, reading);

export const proseIn = (text: string | undefined): Value | undefined =>
  text === undefined ? undefined : constant(text);

export function attributeDialect(languages: LanguageName[], cue: RegExp, markers: Record<string, Marker>): Dialect {
  return {
    languages,
    cue,
    loaded(file, sightings) {
      for (const declared of declaredIn(file.variables, cue)) {
        for (const [attribute, { kind, read }] of Object.entries(markers)) {
          const at = declared.attributes.all(attribute)[0]?.at;
          const stated = at && read(declared, attribute);
          if (!at || !stated) continue;
          // Taken out of its place, so that a tool points at its attribute and not at a shared constant.
          const name = proseIn(textOf(stated.name)) ?? UNKNOWN;
          const gates = [declared.attributes, new Attributes(declared.owner?.syntax ?? {}, file)];
          const isSure = !stated.isConditional && !gates.some((attributes) => attributes.has('cfg'));
          if (kind === 'tools') sightings.add('registered', { ...stated, kind: 'tool', name, at }, at, isSure);
          else offersIn(sightings).push({ ...stated, kind, name, at });
        }
      }
    },
  };
}
