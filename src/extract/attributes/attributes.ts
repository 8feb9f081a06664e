import { evaluate, evaluateEntries } from '../evaluate/expressions.js';
import { resolve, textOf } from '../evaluate/options.js';
import type { Scope } from '../evaluate/scope.js';
import { struct, type Struct, type Value } from '../evaluate/values.js';
import type { AttributeSyntax, Attributed } from '../languages/syntax.js';

/** The attributes, annotations and modifiers of one declaration. One name may stand several times. */
export class Attributes {
  constructor(
    private readonly declaration: Attributed,
    private readonly scope: Scope,
  ) {}

  all(name: string): AttributeSyntax[] {
    return this.declaration.attributes?.filter((attribute) => attribute.name === name) ?? [];
  }

  has(...names: string[]): boolean {
    return names.some((name) => this.all(name).length > 0);
  }

  /** A named argument. With no key, the one that needs no name. */
  value(name: string, key?: string): Value | undefined {
    const written = this.all(name).flatMap(({ args, named }) => [
      ...(key === undefined ? args : []),
      ...named.flatMap((entry) =>
        entry.key?.kind === 'literal' && entry.key.value === (key ?? 'value') ? entry.value : [],
      ),
    ]);
    return written[0] && evaluate(written[0], this.scope);
  }

  /** An empty text is how Java's annotations say that there is none. */
  text(name: string, key?: string): string | undefined {
    return textOf(this.value(name, key)) || undefined;
  }

  flag(name: string, key: string): boolean | undefined {
    const known = resolve(this.value(name, key));
    return known.kind === 'constant' && typeof known.value === 'boolean' ? known.value : undefined;
  }

  /** All its named arguments. */
  settings(name: string): Struct {
    const [attribute] = this.all(name);
    return attribute ? evaluateEntries(attribute.named, this.scope) : struct();
  }

  get doc(): string | undefined {
    const lines = this.all('doc').flatMap(({ args: [line] }) => (line && textOf(evaluate(line, this.scope))) ?? []);
    return lines.join('\n').trim() || undefined;
  }
}
