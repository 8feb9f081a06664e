import { invoke, type Arguments } from '../../evaluate/calls.js';
import { declaredFields, inheritedMember, lineageOf } from '../../evaluate/classes.js';
import { either, resolve } from '../../evaluate/options.js';
import { lazy, MORE, nameOfType, UNKNOWN, type Class, type Closure, type Struct } from '../../evaluate/values.js';

/** A dataclass or a pydantic model takes its fields as arguments. */
export function fillFields(type: Class, instance: Struct, { args, named }: Arguments): void {
  const isSettings = lineageOf(type).some((ancestor) => nameOfType(ancestor) === 'BaseSettings');
  for (const [position, { name, at }] of declaredFields(type).entries()) {
    const given = args[position] === MORE ? undefined : args[position];
    const declared = inheritedMember(type, name) ?? UNKNOWN;
    const fallback = lazy(() => {
      const known = resolve(declared);
      const isField = known.kind === 'unknown' && /^[fF]ield$/.test(known.name ?? '');
      if (!isField) return known;
      const [stated, factory] = ['default', 'default_factory'].map((key) => known.named?.fields.get(key)?.value);
      return factory ? invoke(factory, { args: [], scope: type.scope, at }) : (stated ?? known.args?.[0] ?? UNKNOWN);
    });
    instance.fields.set(name, { value: given ?? (isSettings ? either([fallback, UNKNOWN]) : fallback), at });
  }
  for (const [name, cell] of named?.fields ?? []) instance.fields.set(name, { ...cell });
}

/** `Base.method(self, …)` gives the method its object as the first argument. */
export function withExplicitSelf(method: Closure, site: Arguments): [Closure, Arguments] {
  const [self, ...args] = site.args;
  const isUnbound = method.self?.kind === 'class' && method.syntax.receiver?.name === 'self';
  return isUnbound && self && self !== MORE
    ? [
        { ...method, self },
        { ...site, args },
      ]
    : [method, site];
}
