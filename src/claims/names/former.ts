import { appendTo } from '../../base/group-by.js';
import { foldName } from '../../base/nearest.js';
import type { Change } from '../../catalog/change.js';
import { compareCatalogs } from '../../catalog/compare.js';
import type { Catalog, Side } from '../../catalog/model.js';
import { Shape } from '../../pipelines/shape.js';
import { NameIndex } from './name-index.js';
import type { NameStyle } from './name-style.js';
import type { Subject } from './subjects.js';
import { isCompound } from './words.js';

/** What became of a name or a field that is gone. */
export interface Fate {
  /** What it seems to be called now. */
  successor?: string;
  /** Nothing but the name has changed, so the one may be written for the other. */
  isRename: boolean;
}

export interface FormerField extends Fate {
  /** Its pack, under the newest name. */
  subject: string;
  side: Side;
}

const lastKey = (path: string): string => path.slice(path.lastIndexOf('.') + 1);

/** The names and fields that an earlier catalog had, and that this one lacks. */
export class FormerNames {
  readonly #earlier: NameIndex;
  readonly #fates = new Map<string, Fate>();
  readonly #fields = new Map<string, FormerField[]>();

  constructor(
    earlier: Catalog,
    today: Catalog,
    private readonly names: NameIndex,
    private readonly style: NameStyle,
  ) {
    this.#earlier = new NameIndex(earlier);
    const changes = compareCatalogs(earlier, today);
    for (const change of changes) {
      const { kind, target } = change;
      if (kind !== 'removed' && kind !== 'renamed') continue;
      if (target === 'pack' || target === 'pipeline') this.#addName(change, earlier, today);
      else if (target === 'input' || target === 'output') this.#addField(change, target, changes);
    }
    for (const subject of this.#earlier.subjects) this.#addUnpairedFields(subject);
  }

  /** A name as it is written, by a client too. A word that is now only short for a name is gone all the same. */
  name(written: string): (Fate & { subject: Subject }) | undefined {
    const [then, now] = [this.#earlier.resolve(written), this.names.resolve(written)];
    if (!then || (now && (now.spelling !== 'shorthand' || then.spelling === 'shorthand'))) return undefined;
    const fate = this.#fates.get(then.subject.name);
    const isInFull = then.spelling !== 'shorthand' || (then.subject.kind === 'pipeline' && isCompound(written));
    return fate && isInFull ? { ...fate, subject: then.subject } : undefined;
  }

  fieldOf(subject: string, side: Side, name: string): FormerField | undefined {
    return this.#fields.get(name)?.find((field) => field.subject === subject && field.side === side);
  }

  /** A field that no one would write by accident, and that no pack has any more. */
  distinctField(word: string): FormerField | undefined {
    const [first, ...others] = this.#fields.get(word) ?? [];
    if (!first || !isCompound(word) || this.style.isSchemaTerm(word) || this.names.resolve(word)) return undefined;
    const agree = others.every(({ successor, isRename }) => isRename && successor === first.successor);
    return { ...first, isRename: first.isRename && agree };
  }

  /** The comparison also pairs two packs by their fields alone, which is good for a hint and not for a fix. */
  #addName({ subject, from = subject, to }: Change, earlier: Catalog, today: Catalog): void {
    const describe = ({ packs }: Catalog, name: string): string | undefined =>
      packs.find((pack) => pack.name === name)?.description.replaceAll(name, '');
    const isRename =
      to !== undefined && (foldName(from) === foldName(to) || describe(earlier, from) === describe(today, to));
    this.#fates.set(from, { successor: to, isRename });
  }

  #addField(change: Change, side: Side, changes: readonly Change[]): void {
    const { subject, field, from = field!, to } = change;
    const isAlone = !changes.some(
      (other) => other !== change && other.subject === subject && other.target === side && other.field === field,
    );
    appendTo(this.#fields, lastKey(from), { subject, side, successor: to && lastKey(to), isRename: !!to && isAlone });
  }

  /** The comparison says nothing of the fields of a removed pack, of a pipeline, or of a schema that is known in part. */
  #addUnpairedFields(old: Subject): void {
    const subject = this.#fates.get(old.name)?.successor ?? old.name;
    const heir = this.names.resolve(subject)?.subject;
    for (const side of ['input', 'output'] as const) {
      const wasPartial = old[side].child('') === Shape.UNKNOWN && (heir?.[side].fields.length ?? 0) > 0;
      for (const { name } of old[side].fields) {
        const now = heir?.[side].child(name);
        const isGone = now === undefined || (now === Shape.UNKNOWN && wasPartial);
        if (isGone && !this.fieldOf(subject, side, name))
          appendTo(this.#fields, name, { subject, side, isRename: false });
      }
    }
  }
}
