// Parts of a class that C#, Java and Kotlin lower alike.
import type { Node } from 'web-tree-sitter';
import { once } from '../../../base/remember.js';
import { memberOf, nameOf, perform, UNREADABLE } from '../build.js';
import type { Lowering } from '../lowering.js';
import { CONSTRUCTOR } from '../syntax.js';
import type { ClassSyntax, FunctionSyntax, MemberSyntax, Parameter, Place, Statement } from '../syntax.js';
import { numbered } from './build.js';

export const THIS = nameOf('this');

type Signature = Pick<FunctionSyntax, 'parameters' | 'results' | 'attributes' | 'isGetter' | 'at'>;

export function method(name: string, signature: Signature, body: () => Statement[]): MemberSyntax {
  const { at, attributes = [] } = signature;
  // The function starts after its attributes, whose cue is no reason to run it.
  const start = Math.max(
    at.start,
    ...attributes.flatMap((attribute) => (attribute.at.end < at.end ? attribute.at.end : [])),
  );
  const receiver = { name: 'this' };
  return {
    name,
    value: { kind: 'function', name, receiver, body: once(body), ...signature, at: { ...at, start } },
    at,
  };
}

/** A list of parameters with a syntax error may have more than were read. */
export const withDamage = (parameters: Parameter[], list: Node | null | undefined, lower: Lowering): Parameter[] =>
  list?.hasError ? [...parameters, { target: UNREADABLE, at: lower.at(list) }] : parameters;

/** The constructor of a class whose heading has parameters. All of its code sees them, so each is kept as a field. */
export function primaryConstructor(parameters: Parameter[], rest: () => Statement[], at: Place): MemberSyntax {
  const stores = parameters.flatMap(({ target }) =>
    target.kind === 'name' ? perform({ kind: 'assign', target: memberOf(THIS, target.name), value: target }) : [],
  );
  return method(CONSTRUCTOR, { parameters, at }, () => [...stores, ...rest()]);
}

/** The properties that the parameters of a record declare. */
export const propertiesFrom = (parameters: Parameter[]): MemberSyntax[] =>
  parameters.flatMap(({ target, type, fallback, attributes = [], at }) => {
    const component = { name: 'component', args: fallback ? [fallback] : [], named: [], at };
    const property = { type, value: UNREADABLE, perInstance: true, attributes: [...attributes, component], at };
    return target.kind === 'name' ? { name: target.name, ...property } : [];
  });

export const classOf = ({ members, ...rest }: Omit<ClassSyntax, 'kind'>): ClassSyntax => ({
  kind: 'class',
  members: numbered(members, ({ value }) => value?.kind === 'function'),
  ...rest,
});
