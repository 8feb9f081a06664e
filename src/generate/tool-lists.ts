import type { RootContent } from 'mdast';
import { groupBy } from '../base/group-by.js';
import { didYouMean } from '../base/nearest.js';
import { wildcardMatcher } from '../base/wildcard.js';
import { compareText } from '../base/words.js';
import type { Pack } from '../catalog/model.js';
import { fieldTable } from './field-table.js';
import { code, heading, linkedCode, listing, prose, proseBlocks, text, type Cell } from './nodes.js';
import { oneOf, RegionFault, type Request } from './request.js';
import { summaryOf } from './text.js';

const ACCESS = ['read-only', 'write'] as const;

/** MCP has a client assume that a tool writes, unless it says otherwise. */
const accessOf = ({ annotations }: Pack): string => (annotations?.readOnlyHint === true ? 'read-only' : 'write');

const GROUPS = {
  prefix: ({ name }) => /^[^.]+(?=\.)|^[a-z\d]+(?=[-_/:A-Z])|^[A-Z][A-Za-z\d]*(?=[-_/:])/.exec(name)?.[0] ?? name,
  file: ({ source }) => source?.file.replace(/^.*\/|\.[^./]*$/g, '') ?? 'other',
  access: accessOf,
  server: ({ server }) => server ?? 'other',
} satisfies Record<string, (pack: Pack) => string>;

export const LIST_OPTIONS = ['only', 'except', 'access', 'group'];

export function noSuchPack(name: string, packs: readonly Pack[]): RegionFault {
  const names = packs.map((pack) => pack.name);
  return new RegionFault(`There is no ${packs[0]?.kind ?? 'tool'} "${name}".${didYouMean(name, names)}`);
}

/** A pattern that matches nothing is a dead name, which would otherwise empty a table unseen. */
function matcher(list: string, packs: readonly Pack[]): (name: string) => boolean {
  const patterns = list.split(/[\s,]+/).filter(Boolean);
  const dead = patterns.find((pattern) => !packs.map(({ name }) => name).some(wildcardMatcher([pattern])));
  if (dead !== undefined) throw noSuchPack(dead, packs);
  return wildcardMatcher(patterns);
}

function select(packs: readonly Pack[], { only = '*', except = '', access }: Request['options']): Pack[] {
  const [isWanted, isLeftOut] = [matcher(only, packs), matcher(except, packs)];
  const wantedAccess = access === undefined ? undefined : oneOf(access, ACCESS, 'kind of access');
  return packs.filter(
    (pack) => isWanted(pack.name) && !isLeftOut(pack.name) && (!wantedAccess || accessOf(pack) === wantedAccess),
  );
}

/** The packs that the options select, under a heading for each group where they ask for that. */
export function inGroups(
  packs: readonly Pack[],
  options: Request['options'],
  depth: number,
  render: (packs: Pack[], depth: number) => RootContent[],
): RootContent[] {
  const selected = select(packs, options);
  if (selected.length === 0) return [listing([], [])];
  if (options.group === undefined) return render(selected, depth);
  const groupOf = GROUPS[oneOf(options.group, Object.keys(GROUPS) as (keyof typeof GROUPS)[], 'way to group')];
  return [...groupBy(selected, groupOf)]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([name, members]) => [heading(depth, text(name)), ...render(members, depth + 1)]);
}

/** Says whose each item is, where they are not all one server's. */
export function serverCell({ server }: { server?: string }, all: readonly { server?: string }[]): Cell {
  return server !== undefined && all.some((other) => other.server !== server) ? [text(server)] : [];
}

export function toolTable(packs: readonly Pack[], urlOf?: (pack: Pack) => string): RootContent {
  const title = packs.some(({ kind }) => kind === 'pack') ? 'Pack' : 'Tool';
  const rows = packs.map((pack) => [
    [linkedCode(pack.name, urlOf?.(pack))],
    serverCell(pack, packs),
    prose(summaryOf(pack.description)),
  ]);
  return listing([title, 'Server', 'Description'], rows);
}

/** All about one pack, for under a heading of the given depth. */
export function packDetails(pack: Pack, depth: number): RootContent[] {
  return [
    ...proseBlocks(pack.description),
    ...[heading(depth + 1, text('Inputs')), fieldTable(pack, 'input')],
    ...(pack.output ? [heading(depth + 1, text('Outputs')), fieldTable(pack, 'output')] : []),
  ];
}

export function reference(packs: readonly Pack[], depth: number): RootContent[] {
  return packs.flatMap((pack) => [heading(depth, code(pack.name)), ...packDetails(pack, depth)]);
}
