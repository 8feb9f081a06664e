import type { Node, Parser, Tree } from 'web-tree-sitter';
import { own } from '../../base/json.js';
import { LIMITS } from '../../base/limits.js';
import type { TextFile } from '../../base/text-file.js';
import { UNREADABLE } from './build.js';
import type { Expression, Place, Statement } from './syntax.js';

export type Rules<Result> = Record<string, (node: Node, lower: Lowering) => Result>;

/** How each type of node is lowered. An expression with no rule is unknown, and a statement with none is skipped. */
export interface Grammar {
  expressions: Rules<Expression>;
  statements: Rules<Statement | Statement[]>;
}

export type Range = [start: number, end: number];

const NO_POINT = { row: 0, column: 0 };

export const field = (node: Node | null | undefined, name: string): Node | null =>
  node?.childForFieldName(name) ?? null;

export const fields = (node: Node, name: string): Node[] =>
  node.childrenForFieldName(name).filter((child) => child.isNamed);

export const childrenOf = (node: Node | null | undefined): Node[] =>
  node?.namedChildren.filter(({ type }) => !type.endsWith('comment') && type !== 'line_continuation') ?? [];

export const childOfType = (node: Node | null | undefined, type: string): Node | undefined =>
  node?.children.find((child) => child.type === type);

/** Parses and lowers the text of one file. */
export class Lowering {
  /** The stretches met so far that hold a syntax error. */
  readonly damage: Place[] = [];
  #depth = 0;

  constructor(
    readonly source: TextFile,
    private readonly parser: Parser,
    private readonly grammar: Grammar,
  ) {}

  /** Offsets in the tree are those of the whole file, whichever ranges are parsed. */
  parse(ranges: Range[]): Tree {
    const includedRanges = ranges.map(([startIndex, endIndex]) => ({
      startIndex,
      endIndex,
      startPosition: NO_POINT,
      endPosition: NO_POINT,
    }));
    // The parser copies all that it is given, a character at a time, so it gets no more than the range at hand.
    const textFrom = (index: number): string =>
      this.source.text.slice(index, includedRanges.find(({ endIndex }) => index < endIndex)?.endIndex ?? index + 2);
    return this.parser.parse(textFrom, null, { includedRanges })!;
  }

  at(node: Node): Place {
    return { source: this.source, start: node.startIndex, end: node.endIndex };
  }

  text(node: Node | null | undefined): string {
    return node ? this.source.text.slice(node.startIndex, node.endIndex) : '';
  }

  /** Runs one level of a recursive lowering, or gives `tooDeep` where the stack would be at risk. */
  nested<T>(node: Node, tooDeep: T, lower: () => T): T {
    if (this.#depth >= LIMITS.sourceDepth) {
      this.damage.push(this.at(node));
      return tooDeep;
    }
    this.#depth += 1;
    const result = lower();
    this.#depth -= 1;
    return result;
  }

  expression(node: Node | null | undefined): Expression {
    const rule = node && own(this.grammar.expressions, node.type);
    return rule ? this.nested<Expression>(node, UNREADABLE, () => rule(node, this)) : UNREADABLE;
  }

  optional(node: Node | null | undefined): Expression | undefined {
    return node ? this.expression(node) : undefined;
  }

  expressions(parent: Node | null | undefined): Expression[] {
    return childrenOf(parent).map((node) => this.expression(node));
  }

  statement(node: Node | null | undefined): Statement[] {
    if (!node) return [];
    const { type } = node;
    if (type === 'ERROR') this.damage.push(this.at(node));
    const rule = own(this.grammar.statements, type);
    const lowered = rule ? this.nested(node, [], () => rule(node, this)) : [];
    return Array.isArray(lowered) ? lowered : [lowered];
  }

  statements(parent: Node | null | undefined): Statement[] {
    return childrenOf(parent).flatMap((node) => this.statement(node));
  }

  /**
   * The top-level nodes of the file. An unclosed bracket swallows all that follows it, so a node with an error
   * is cut wherever `declarationStart` matches, and its pieces are parsed apart. Function bodies are lowered
   * late, so the trees stay alive until nothing refers to them, and tree-sitter's finalizer frees them.
   */
  topLevel(declarationStart: RegExp): Node[] {
    const root = this.parse([[0, this.source.text.length]]).rootNode;
    if (!root.hasError) return childrenOf(root);
    const nodes = root.isError ? [root] : childrenOf(root);
    const firstBad = Math.max(
      0,
      nodes.findIndex((node) => node.hasError),
    );
    const sound = nodes.slice(0, firstBad).concat(nodes.slice(firstBad).filter((node) => !node.hasError));
    const from = nodes[firstBad]?.startIndex ?? 0;
    const cuts = Array.from(this.source.text.matchAll(declarationStart), ({ index }) => index).filter(
      (cut) => cut > from && !sound.some((node) => node.startIndex < cut && cut < node.endIndex),
    );
    const pieces = [from, ...cuts].flatMap((start, index) => {
      const piece = this.parse([[start, cuts[index] ?? this.source.text.length]]).rootNode;
      if (piece.hasError) this.damage.push(this.at(piece));
      return childrenOf(piece);
    });
    return [...nodes.slice(0, firstBad), ...pieces];
  }
}
