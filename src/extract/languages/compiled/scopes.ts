import { inheritedMember } from '../../evaluate/classes.js';
import { evaluate } from '../../evaluate/expressions.js';
import { member } from '../../evaluate/members.js';
import { resolve } from '../../evaluate/options.js';
import { Scope } from '../../evaluate/scope.js';
import type { Cell, Class, Known, Value } from '../../evaluate/values.js';

/** The attribute that names the classes whose static members a file imports whole. */
export const STATIC_IMPORTS = 'static imports';

export function classBehind(holder: Known): Class | undefined {
  const type = holder.kind === 'struct' ? holder.type : holder;
  return type?.kind === 'class' ? type : undefined;
}

/** The members of a class or an instance, as variables. A field keeps its own cell, so that an assignment reaches it. */
class MemberScope extends Scope {
  readonly #sought = new Set<string>();

  constructor(
    readonly holder: Known,
    private readonly outer: Scope,
    private readonly yieldsToLocals = false,
  ) {
    super(outer.unit, outer);
  }

  override ownerOf(name: string): Scope | undefined {
    // A search may come back for the same name, through the bases of a class.
    if (!this.#sought.has(name)) {
      this.#sought.add(name);
      const cell = this.#cellOf(name);
      if (cell) this.variables.set(name, cell);
    }
    return super.ownerOf(name);
  }

  #cellOf(name: string): Cell | undefined {
    const { holder, outer } = this;
    const local = this.yieldsToLocals ? outer.ownerOf(name) : undefined;
    if (local && !local.isTopLevel && !(local instanceof MemberScope)) return undefined;
    const [own, type] = [holder.kind === 'struct' ? holder.fields.get(name) : undefined, classBehind(holder)];
    if (own || !type) return own;
    if (inheritedMember(type, name)) return { value: member(holder, name, outer) };
    const imports = type.syntax.attributes?.find((attribute) => attribute.name === STATIC_IMPORTS)?.args ?? [];
    const lender = imports
      .map((syntax) => resolve(evaluate(syntax, type.scope)))
      .find((other) => other.kind === 'class' && inheritedMember(other, name));
    return lender && { value: member(lender, name, outer) };
  }
}

export const scopeOfMembers = (holder: Value, outer: Scope): Scope => new MemberScope(resolve(holder), outer).child();

/** The scope of a Kotlin lambda that runs on an object. */
export function scopeOfReceiver(receiver: Known, outer: Scope): Scope {
  const scope = new MemberScope(receiver, outer, true).child();
  scope.define('this', receiver);
  return scope;
}

/** The function of this name that a field hides. Functions and fields have names of their own in these languages. */
export function functionBehind(name: string, scope: Scope): Known | undefined {
  const owner = scope.ownerOf(name);
  if (!(owner instanceof MemberScope)) return undefined;
  const type = classBehind(owner.holder);
  const method = type && inheritedMember(type, name);
  return method?.kind === 'closure' ? { ...method, self: owner.holder } : resolve(owner.parent?.lookUp(name));
}
