import type { Node } from 'web-tree-sitter';
import { once } from '../../../base/remember.js';
import { nameOf } from '../build.js';
import { childrenOf, field, type Lowering } from '../lowering.js';
import { CONSTRUCTOR } from '../syntax.js';
import type { ClassSyntax, Expression, FunctionSyntax, MemberSyntax, Parameter, Statement } from '../syntax.js';

/** Removes the indentation that all lines after the first share, as Python's own tools do. */
function docstring(block: Node | null, lower: Lowering): string | undefined {
  const [statement] = childrenOf(block);
  const [first] = statement?.type === 'expression_statement' ? childrenOf(statement) : [];
  const text = first?.type === 'string' ? lower.expression(first) : undefined;
  if (text?.kind !== 'literal') return undefined;
  const [head, ...rest] = String(text.value).split('\n');
  const margin = rest.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return [head, ...rest.map((line) => line.slice(margin))].join('\n').trim();
}

function parameter(node: Node, lower: Lowering): Parameter {
  const written = lower.text(field(node, 'name') ?? (node.type === 'typed_parameter' ? childrenOf(node)[0] : node));
  return {
    target: nameOf(written.replace(/^\*+/, '')),
    type: lower.optional(field(node, 'type')),
    fallback: lower.optional(field(node, 'value')),
    ...(written.startsWith('*') && { collects: written.startsWith('**') ? 'named' : 'positional' }),
    at: lower.at(node),
  };
}

function isGenerator(node: Node, lower: Lowering): boolean {
  const ownerOf = (inner: Node | null): Node | null =>
    !inner || inner.type === node.type ? inner : ownerOf(inner.parent);
  return (
    lower.text(node).includes('yield') && node.descendantsOfType('yield').some((found) => ownerOf(found)?.equals(node))
  );
}

export function lowerFunction(node: Node, lower: Lowering): FunctionSyntax {
  const [block, result] = [field(node, 'body'), lower.optional(field(node, 'return_type'))];
  const isLambda = node.type === 'lambda';
  const body = (): Statement[] =>
    isLambda ? [{ kind: 'exit', exit: 'return', value: lower.expression(block) }] : lower.statements(block);
  return {
    kind: 'function',
    name: lower.text(field(node, 'name')) || undefined,
    parameters: childrenOf(field(node, 'parameters'))
      .filter(({ type }) => !type.endsWith('_separator'))
      .map((child) => parameter(child, lower)),
    results: result && [result],
    doc: isLambda ? undefined : docstring(block, lower),
    isGenerator: isGenerator(node, lower),
    body: once(body),
    at: lower.at(node),
  };
}

function asMethod(method: FunctionSyntax, decorators: string[]): FunctionSyntax {
  const [self, ...parameters] = method.parameters;
  if (decorators.includes('staticmethod') || self?.target.kind !== 'name') return method;
  const isGetter = decorators.some((decorator) => decorator.endsWith('property'));
  return { ...method, receiver: { name: self.target.name }, parameters, isGetter };
}

/** A function or class with its decorators, and its name. */
export function lowerDefinition(node: Node, lower: Lowering, isMember = false): [name: string, value: Expression] {
  const definition = field(node, 'definition') ?? node;
  const decorators = childrenOf(node).flatMap((child) => (child.type === 'decorator' ? childrenOf(child) : []));
  const plain =
    definition.type === 'class_definition' ? lowerClass(definition, lower) : lowerFunction(definition, lower);
  const written = decorators.map((decorator) => lower.text(decorator));
  const value = isMember && plain.kind === 'function' ? asMethod(plain, written) : plain;
  const name = lower.text(field(definition, 'name'));
  if (decorators.length === 0) return [name, value];
  return [
    name,
    { kind: 'decorated', decorators: decorators.map((child) => lower.expression(child)), value, at: lower.at(node) },
  ];
}

function member(node: Node, lower: Lowering): MemberSyntax[] {
  const at = lower.at(node);
  if (node.type.endsWith('_definition')) {
    const [name, value] = lowerDefinition(node, lower, true);
    return [{ name: name === '__init__' ? CONSTRUCTOR : name, value, at }];
  }
  const [assignment] = childrenOf(node);
  if (assignment?.type !== 'assignment') return [];
  const [type, value] = [lower.optional(field(assignment, 'type')), lower.optional(field(assignment, 'right'))];
  return [{ name: lower.text(field(assignment, 'left')), type, value, at }];
}

function lowerClass(node: Node, lower: Lowering): ClassSyntax {
  const [block, heading] = [field(node, 'body'), childrenOf(field(node, 'superclasses'))];
  // `class A(TypedDict, total=False)` gives the class a member that Python calls `__total__`.
  const options = heading
    .filter(({ type }) => type === 'keyword_argument')
    .map((option) => ({
      name: `__${lower.text(field(option, 'name'))}__`,
      value: lower.expression(field(option, 'value')),
      at: lower.at(option),
    }));
  return {
    kind: 'class',
    name: lower.text(field(node, 'name')),
    bases: heading.filter(({ type }) => type !== 'keyword_argument').map((base) => lower.expression(base)),
    members: [...options, ...lower.nested(node, [], () => childrenOf(block).flatMap((child) => member(child, lower)))],
    doc: docstring(block, lower),
    at: lower.at(node),
  };
}
