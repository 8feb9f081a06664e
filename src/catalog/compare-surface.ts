import { foldName } from '../base/nearest.js';
import type { Change } from './change.js';
import { compareFields } from './compare-fields.js';
import { pairUp } from './renames.js';
import { keyOf, knowsAll, NOUNS, SURFACE_KINDS, type Flag, type Prompt, type Setting } from './surface.js';
import type { Launch, Surface, SurfaceKind } from './surface.js';

type Item = Setting & Partial<Pick<Flag, 'aliases'> & Pick<Prompt, 'input'>>;
type Detail = Omit<Change, 'target' | 'subject'>;

const spellingsOf = (item: Item): string[] => [keyOf(item), ...(item.aliases ?? [])];

function* compareKept(old: Item, item: Item): Iterable<Detail> {
  const [from, to] = [keyOf(old), keyOf(item)];
  if (from !== to) yield { kind: 'renamed', from, to, breaking: !spellingsOf(item).includes(from) };
  // An absent default may be one that could not be read.
  if (old.default !== undefined && item.default !== undefined && old.default !== item.default)
    yield { kind: 'default-changed', from: old.default, to: item.default, breaking: false };
  if (old.required !== item.required)
    yield { kind: item.required ? 'newly-required' : 'newly-optional', breaking: Boolean(item.required) };
}

function* compareKind(kind: SurfaceKind, before: Partial<Surface>, after: Partial<Surface>): Iterable<Change> {
  const [old, items]: (Item[] | null | undefined)[] = [before[kind], after[kind]];
  if (!old || !items) return;
  const target = NOUNS[kind];
  const [knewAll, knows] = [knowsAll(before, kind), knowsAll(after, kind)];
  // Only what two items state pairs them, since a wrong rename would become a wrong fix.
  const hints = [(item: Item) => foldName(keyOf(item)), (item: Item) => item.description || undefined];
  const { kept, removed, added } = pairUp(old, items, [keyOf, ...(knewAll && knows ? hints : [])]);
  const spellings = new Set(items.flatMap(spellingsOf));
  const lostAliases = kept.flatMap(([was]) => was.aliases ?? []);
  for (const subject of knows ? [...removed.map(keyOf), ...lostAliases] : [])
    if (!spellings.has(subject)) yield { kind: 'removed', target, subject, breaking: true };
  for (const item of knewAll ? added : [])
    yield { kind: 'added', target, subject: keyOf(item), breaking: Boolean(item.required) };
  for (const [was, item] of kept) {
    for (const detail of compareKept(was, item)) yield { ...detail, target, subject: keyOf(item) };
    yield* compareFields(item.name, 'input', was.input ?? null, item.input ?? null);
  }
}

function* compareLaunches(before: Launch[], after: Launch[]): Iterable<Change> {
  const { kept } = pairUp(before, after, [({ name }) => name, ({ source }) => source.file]);
  for (const [was, { name, programs }] of kept) {
    if (was.name !== name)
      yield { kind: 'renamed', target: 'package', subject: name, from: was.name, to: name, breaking: true };
    const pairing = pairUp(was.programs, programs, [(program) => program.name, ({ entry }) => entry]);
    const target = 'program';
    for (const program of pairing.removed) yield { kind: 'removed', target, subject: program.name, breaking: true };
    for (const program of pairing.added) yield { kind: 'added', target, subject: program.name, breaking: false };
    for (const [{ name: from }, { name: to }] of pairing.kept)
      if (from !== to) yield { kind: 'renamed', target, subject: to, from, to, breaking: true };
  }
}

/** What changed besides the tools. What either side does not know is left out. */
export function compareSurfaces(before: Partial<Surface>, after: Partial<Surface>): Change[] {
  return [
    ...SURFACE_KINDS.flatMap((kind) => [...compareKind(kind, before, after)]),
    ...compareLaunches(before.launch ?? [], after.launch ?? []),
  ];
}
