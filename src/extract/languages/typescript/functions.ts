import type { Node } from 'web-tree-sitter';
import { once } from '../../../base/remember.js';
import { asPattern, literal, memberOf, nameOf, perform, UNREADABLE } from '../build.js';
import { childOfType, childrenOf, field, type Lowering } from '../lowering.js';
import type {
  ClassSyntax,
  Expression,
  FunctionSyntax,
  MemberSyntax,
  Parameter,
  Pattern,
  Statement,
} from '../syntax.js';

export function keyOf(node: Node | null, lower: Lowering): Expression {
  if (node?.type === 'computed_property_name') return lower.expression(childrenOf(node)[0]);
  return node?.type === 'string' ? lower.expression(node) : literal(lower.text(node));
}

function restOf(node: Node, lower: Lowering): Pattern | undefined {
  const rest = childOfType(node, 'rest_pattern');
  return rest && lowerPattern(rest, lower);
}

function objectPattern(node: Node, lower: Lowering): Pattern {
  const fields = childrenOf(node)
    .filter(({ type }) => type !== 'rest_pattern')
    .map((child): [string, Pattern] => [
      lower.text(field(child, 'key') ?? field(child, 'left') ?? child).replace(/^['"]|['"]$/g, ''),
      lowerPattern(field(child, 'value') ?? child, lower),
    ]);
  return { kind: 'fields', fields, rest: restOf(node, lower) };
}

function arrayPattern(node: Node, lower: Lowering): Pattern {
  // Commas are counted, since `[, second]` leaves a hole.
  const items: Pattern[] = [UNREADABLE];
  for (const child of node.children) {
    if (child.type === ',') items.push(UNREADABLE);
    else if (child.type === 'rest_pattern') items.pop();
    else if (child.isNamed && child.type !== 'comment') items.splice(-1, 1, lowerPattern(child, lower));
  }
  return { kind: 'items', items, rest: restOf(node, lower) };
}

export function lowerPattern(node: Node | null | undefined, lower: Lowering): Pattern {
  if (!node) return UNREADABLE;
  return lower.nested<Pattern>(node, UNREADABLE, () => {
    switch (node.type) {
      case 'shorthand_property_identifier_pattern':
        return nameOf(lower.text(node));
      case 'rest_pattern':
        return lowerPattern(childrenOf(node)[0], lower);
      case 'assignment_pattern':
      case 'object_assignment_pattern': {
        const fallback = lower.expression(field(node, 'right'));
        return { kind: 'fallback', target: lowerPattern(field(node, 'left'), lower), fallback };
      }
      case 'object_pattern':
        return objectPattern(node, lower);
      case 'array_pattern':
        return arrayPattern(node, lower);
      default:
        return asPattern(lower.expression(node));
    }
  });
}

function parameter(node: Node, lower: Lowering): Parameter {
  const pattern = field(node, 'pattern') ?? node;
  return {
    target: lowerPattern(pattern, lower),
    fallback: lower.optional(field(node, 'value')),
    ...(pattern.type === 'rest_pattern' && { collects: 'positional' }),
    at: lower.at(node),
  };
}

/** `constructor(private x)` also sets `this.x`. */
function parameterProperties(parameters: Node[], lower: Lowering): Statement[] {
  return parameters
    .filter((node) => childOfType(node, 'accessibility_modifier') ?? childOfType(node, 'readonly'))
    .map((node) => lower.text(field(node, 'pattern')))
    .map((name) => perform({ kind: 'assign', target: memberOf(nameOf('this'), name), value: nameOf(name) }));
}

export function lowerFunction(node: Node, lower: Lowering): FunctionSyntax {
  const single = field(node, 'parameter');
  const parameters = single
    ? [single]
    : childrenOf(field(node, 'parameters')).filter((child) => field(child, 'pattern')?.type !== 'this');
  const body = (): Statement[] => {
    const block = field(node, 'body');
    if (block?.type !== 'statement_block') return [{ kind: 'exit', exit: 'return', value: lower.expression(block) }];
    return [...parameterProperties(parameters, lower), ...lower.statement(block)];
  };
  const owner =
    field(node, 'name') ?? (node.parent?.type === 'variable_declarator' ? field(node.parent, 'name') : null);
  return {
    kind: 'function',
    name: lower.text(owner) || undefined,
    receiver: node.type === 'arrow_function' ? undefined : { name: 'this' },
    parameters: parameters.map((child) => parameter(child, lower)),
    isGetter: node.type === 'method_definition' && childOfType(node, 'get') !== undefined,
    isGenerator: /^(async\s+)?(function\s*)?\*/.test(lower.source.text.slice(node.startIndex, node.startIndex + 20)),
    body: once(body),
    at: lower.at(node),
  };
}

/** The grammar puts a method's decorators before it, as its siblings. */
function method(node: Node, lower: Lowering): Expression {
  const [value, decorators]: [Expression, Expression[]] = [lowerFunction(node, lower), []];
  for (let before = node.previousNamedSibling; before?.type === 'decorator'; before = before.previousNamedSibling) {
    decorators.unshift(lower.expression(childrenOf(before)[0]));
  }
  return decorators.length > 0 ? { kind: 'decorated', decorators, value, at: lower.at(node) } : value;
}

function member(node: Node, lower: Lowering): MemberSyntax[] {
  const [name, at] = [lower.text(field(node, 'name')), lower.at(node)];
  if (node.type === 'method_definition') {
    return childOfType(node, 'set') ? [] : [{ name, value: method(node, lower), at }];
  }
  const value = node.type === 'public_field_definition' ? lower.optional(field(node, 'value')) : undefined;
  return value ? [{ name, value, perInstance: !childOfType(node, 'static'), at }] : [];
}

export function lowerClass(node: Node, lower: Lowering): ClassSyntax {
  const base = field(childOfType(childOfType(node, 'class_heritage'), 'extends_clause'), 'value');
  return {
    kind: 'class',
    name: lower.text(field(node, 'name')),
    bases: base ? [lower.expression(base)] : [],
    members: childrenOf(field(node, 'body')).flatMap((child) => member(child, lower)),
    at: lower.at(node),
  };
}
