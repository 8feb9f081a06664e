import { literal, memberOf, nameOf, operator, UNREADABLE } from '../build.js';
import type { Expression } from '../syntax.js';

const MAX_LENGTH = 300;

/** The type that an annotation in quotes names, such as `"list[Pot] | None"`. */
export function quotedType(text: string): Expression {
  const tokens = text.length <= MAX_LENGTH ? Array.from(text.match(/\w+|\S/g) ?? []) : [];
  const takes = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;

  function single(): Expression {
    const name = tokens.shift() ?? '';
    let type = name === 'None' ? literal(null) : nameOf(name);
    while (takes('.')) type = memberOf(type, tokens.shift() ?? '');
    if (!takes('[')) return type;
    const keys = [union()];
    while (takes(',')) keys.push(union());
    return takes(']') ? { kind: 'index', target: type, keys } : UNREADABLE;
  }

  function union(): Expression {
    const first = single();
    return takes('|') ? operator('|', first, union()) : first;
  }

  const type = union();
  return tokens.length === 0 ? type : UNREADABLE;
}
