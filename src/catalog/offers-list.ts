// The results of `prompts/list`, `resources/list` and `resources/templates/list` ─▶ the catalog's lists.
import { isRecord } from '../base/json.js';
import type { JsonSchema, SourceLocation } from './model.js';
import type { Gap, Prompt, Resource, Surface } from './surface.js';

/** As the server sent them. A list that it failed to give is absent. */
export interface ListedOffers {
  prompts?: unknown[];
  /** Templates too. */
  resources?: unknown[];
}

type Listed = Record<string, unknown>;

const textAt = (item: Listed, key: string): string | undefined =>
  typeof item[key] === 'string' && item[key] !== '' ? item[key] : undefined;

const textsAt = (item: Listed, ...keys: string[]): Record<string, string> =>
  Object.fromEntries(keys.flatMap((key) => (textAt(item, key) ? [[key, textAt(item, key)!]] : [])));

function inputOf(listed: unknown): JsonSchema | null {
  const isArgument = (item: unknown): item is Listed => isRecord(item) && textAt(item, 'name') !== undefined;
  if (!Array.isArray(listed) || !listed.every(isArgument)) return null;
  return {
    type: 'object',
    properties: Object.fromEntries(listed.map((one) => [one.name, { type: 'string', ...textsAt(one, 'description') }])),
    required: listed.filter(({ required }) => required === true).map(({ name }) => String(name)),
  };
}

function readPrompt(item: Listed): Prompt | undefined {
  const name = textAt(item, 'name');
  if (!name) return undefined;
  return { name, ...textsAt(item, 'description'), input: inputOf(item.arguments ?? []), source: null };
}

function readResource(item: Listed): Resource | undefined {
  const uri = textAt(item, 'uri') ?? textAt(item, 'uriTemplate');
  if (!uri) return undefined;
  return { name: textAt(item, 'name') ?? uri, uri, ...textsAt(item, 'description', 'mimeType'), source: null };
}

/** A malformed entry leaves a gap at `origin`, and hides no other. */
export function readOffers({ prompts, resources }: ListedOffers, origin: SourceLocation): Partial<Surface> {
  const gaps: Gap[] = [];
  const readAll = <T>(
    kind: Gap['kind'],
    items: unknown[] | undefined,
    read: (item: Listed) => T | undefined,
  ): T[] | null =>
    items?.flatMap((item, index): T[] => {
      const offer = isRecord(item) ? read(item) : undefined;
      if (!offer) gaps.push({ kind, ...origin, reason: `entry ${index + 1} of the list is malformed` });
      return offer ? [offer] : [];
    }) ?? null;
  return {
    prompts: readAll('prompts', prompts, readPrompt),
    resources: readAll('resources', resources, readResource),
    gaps,
  };
}
