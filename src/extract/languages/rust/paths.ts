// Rust's paths. An item may be passed on by `pub use` from anywhere, so a path tells only which declaration fits best.
import type { TextFile } from '../../../base/text-file.js';
import { tableOf, tomlTable } from '../../../base/manifests.js';
import { perObject } from '../../../base/remember.js';
import { nameOf } from '../build.js';
import { pathTo } from '../compiled/build.js';
import { finderFor, sharedStart } from '../compiled/names.js';
import type { Expression, Place } from '../syntax.js';

const moduleOf = ({ file }: TextFile): string[] =>
  file
    .replace(/^(.*\/)?src\/|\.rs$/g, '')
    .split('/')
    .filter((name) => !/^(mod|lib|main)$/.test(name));

const modulesIn = perObject(
  ({ text }: TextFile) => new Map(Array.from(text.matchAll(/\bmod (\w+)\s*([;{])/g), ([, name, end]) => [name, end])),
);

/** The path from the crate's root, where the file shows it. */
function absolute(segments: string[], source: TextFile): string[] {
  const ups = segments.lastIndexOf('super') + 1;
  const isOwn = ups > 0 || segments[0] === 'self' || modulesIn(source).has(segments[0]);
  if (!isOwn) return segments;
  const own = moduleOf(source);
  return [
    'crate',
    ...own.slice(0, Math.max(0, own.length - ups)),
    ...segments.slice(ups).filter((name) => name !== 'self'),
  ];
}

export function lowerPath(segments: string[], at: Place): Expression {
  const [first = '', ...rest] = segments;
  if (modulesIn(at.source).get(first) !== '{')
    return pathTo(rest.length > 0 ? absolute(segments, at.source) : segments, at);
  return rest.reduce((target: Expression, key) => ({ kind: 'member', target, key, at }), nameOf(first));
}

const wildcardsIn = perObject((source: TextFile) =>
  Array.from(source.text.matchAll(/((?:\w+::){1,8})\*/g), ([, path]) =>
    absolute(path!.split('::').slice(0, -1), source),
  ),
);

/** The names by which code may refer to a package. */
const cratesOf = perObject(({ text }: TextFile) => {
  const { package: own, lib } = tomlTable(text);
  return [own, lib].map((table) => String(tableOf(table).name).replaceAll('-', '_'));
});

export const find = finderFor({
  extension: 'rs',
  declaration:
    /^(?:[ \t]*pub(?:\([\w :]+\))? )?(?:async |const |unsafe )*(?:struct|enum|trait|type|fn|const|static(?: ref)?) +(\w+)/gm,
  fit(candidate, qualifier, user, tree) {
    const [manifest, own] = [candidate, user].map(({ file }) => tree.above(file, 'Cargo.toml')[0]);
    const crates = manifest ? cratesOf(manifest) : [];
    const module = [
      ...moduleOf(candidate),
      ...[...modulesIn(candidate)].flatMap(([name, end]) => (end === '{' ? name! : [])),
    ];
    const fitOf = ([first = '', ...rest]: string[]): number => {
      const isInCrate = first === 'crate' ? manifest === own : crates.includes(first);
      if (!isInCrate) return module.includes(first) ? 1 + rest.filter((name) => module.includes(name)).length : 0;
      return 1 + 2 * sharedStart(rest, module) + Number(rest.join() === moduleOf(candidate).join());
    };
    return Math.max(0, ...(qualifier.length > 0 ? [qualifier] : wildcardsIn(user)).map(fitOf));
  },
});
