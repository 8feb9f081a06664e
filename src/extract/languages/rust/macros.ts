// The grammar leaves the arguments of macros and attributes as tokens.
import type { Node } from 'web-tree-sitter';
import { literal, nameOf, UNREADABLE } from '../build.js';
import { callOf } from '../compiled/build.js';
import { childOfType, childrenOf, field, type Lowering } from '../lowering.js';
import type { AttributeSyntax, Entry, Expression } from '../syntax.js';

/** The runs of tokens between the commas of a bracket. */
function piecesOf(tree: Node | null | undefined): Node[][] {
  const pieces: Node[][] = [[]];
  for (const token of tree?.children.slice(1, -1) ?? []) {
    if (token.type === ',') pieces.push([]);
    else if (!token.isExtra) pieces.at(-1)!.push(token);
  }
  return pieces.filter(({ length }) => length > 0);
}

function parsed(tokens: Node[], lower: Lowering): Expression {
  const [first, last] = [tokens[0], tokens.at(-1)];
  if (!first || !last || (first === last && first.type !== 'token_tree')) return lower.expression(first);
  const [statement] = childrenOf(lower.parse([[first.startIndex, last.endIndex]]).rootNode);
  const isWrapped = statement?.isError || statement?.type === 'expression_statement';
  const node = isWrapped ? childrenOf(statement)[0] : statement;
  return node?.endIndex === last.endIndex ? lower.expression(node) : UNREADABLE;
}

function json(tokens: Node[], lower: Lowering): Expression {
  const tree = tokens.length === 1 ? tokens[0]! : undefined;
  if (tree?.type === 'identifier' && lower.text(tree) === 'null') return literal(null);
  const bracket = tree?.firstChild?.type;
  if (!tree || (bracket !== '{' && bracket !== '[')) return parsed(tokens, lower);
  const entry = (piece: Node[]): Entry => {
    const colon = piece.findIndex(({ type }) => type === ':');
    const key = colon < 0 ? UNREADABLE : parsed(piece.slice(0, colon), lower);
    return { key, value: json(piece.slice(colon + 1), lower), at: lower.at(piece[0]!) };
  };
  return lower.nested<Expression>(tree, UNREADABLE, () =>
    bracket === '{'
      ? { kind: 'record', entries: piecesOf(tree).map(entry), at: lower.at(tree) }
      : { kind: 'list', items: piecesOf(tree).map((piece) => json(piece, lower)) },
  );
}

/** `name = value`; `name(…)`, which is an object; and a bare `name`, which is set to true. */
function attributeArguments(tree: Node | null, lower: Lowering): Pick<AttributeSyntax, 'args' | 'named'> {
  const pieces = piecesOf(tree);
  const entry = ([name, sign, ...rest]: Node[]): Entry => {
    const [key, at] = [literal(lower.text(name)), lower.at(name!)];
    if (sign?.type !== 'token_tree')
      return { key, value: sign?.type === '=' ? parsed(rest, lower) : literal(true), at };
    const entries = lower.nested(sign, [], () => attributeArguments(sign, lower).named);
    return { key, value: { kind: 'record', entries, at }, at };
  };
  return { args: [], named: pieces.map(entry) };
}

export function lowerAttribute(item: Node, lower: Lowering): AttributeSyntax[] {
  const [attribute, at] = [childOfType(item, 'attribute'), lower.at(item)];
  const [path, tree, value] = [childrenOf(attribute)[0], field(attribute, 'arguments'), field(attribute, 'value')];
  const name = lower.text(field(path, 'name') ?? path);
  if (name !== 'cfg_attr')
    return [{ name, ...attributeArguments(tree, lower), ...(value && { args: [lower.expression(value)] }), at }];
  // The features that a server is built with are not known. Those that give a type its schema must be on.
  return piecesOf(tree)
    .slice(1)
    .map(([inner, list = null]) => ({ name: lower.text(inner), ...attributeArguments(list, lower), at }));
}

function format([template, ...rest]: Node[][], lower: Lowering): Expression {
  const text = parsed(template ?? [], lower);
  if (text.kind !== 'literal') return UNREADABLE;
  const given = new Map(
    rest.filter(([, sign]) => sign?.type === '=').map(([name, , ...value]) => [lower.text(name), value]),
  );
  const fill = (slot: string): Expression => {
    if (slot === '{{' || slot === '}}') return literal(slot[0]);
    const name = slot.slice(1, -1);
    const tokens = name ? given.get(name) : rest.shift();
    return tokens ? parsed(tokens, lower) : /^[a-z_]\w*$/i.test(name) ? nameOf(name) : UNREADABLE;
  };
  const pieces = String(text.value).split(/(\{\{|\}\}|\{[^{}]*\})/);
  return { kind: 'text', parts: pieces.map((piece, at) => (at % 2 === 0 ? literal(piece, text.at) : fill(piece))) };
}

export function lowerMacro(node: Node, lower: Lowering): Expression {
  const [path, tree] = [field(node, 'macro'), childOfType(node, 'token_tree')];
  const [name, pieces] = [lower.text(field(path, 'name') ?? path), piecesOf(tree)];
  if (/^(json|json_schema|object)$/.test(name)) return json(pieces[0] ?? [], lower);
  if (name === 'format') return format(pieces, lower);
  // Parsed whole where it can be, since an item may have a comma outside all brackets.
  if (name === 'vec' && tree?.firstChild?.type === '[') return parsed([tree], lower);
  if (!/^(vec|concat|indoc|include_str|schema_for)$/.test(name)) return UNREADABLE;
  const parts = pieces.map((piece) => parsed(piece, lower));
  if (name === 'vec') return { kind: 'list', items: parts };
  return name === 'concat' || name === 'indoc'
    ? { kind: 'text', parts }
    : callOf(nameOf(`${name}!`), parts, lower.at(node));
}
