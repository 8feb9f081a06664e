import { posix } from 'node:path';
import type { RootContent } from 'mdast';
import { splitFrontMatter } from '../base/front-matter.js';
import { isRecord } from '../base/json.js';
import { TextFile } from '../base/text-file.js';
import type { Pack } from '../catalog/model.js';
import type { Document } from '../claims/document/model.js';
import { ofServer, type Material } from './content.js';
import { withoutLayout, writeMarkdown } from './markdown.js';
import { heading, text } from './nodes.js';
import type { Generated } from './regions.js';
import { RegionFault } from './request.js';
import { wellFormed } from './text.js';
import { packDetails, toolTable } from './tool-lists.js';

const PAGE_VERSION = 1;
const INDEX = 'index';
const LONGEST_FILE_NAME = 100;

/** Starlight prints a page's title itself, and makes its address of the file's name in lower case, without dots. */
const isStarlight = (folder: string): boolean => `/${folder}/`.includes('/src/content/docs/');

/** Names that are safe in a path and an address, and distinct on a disk that ignores letter case. */
function fileNames(packs: readonly Pack[], folder: string): Map<Pack, string> {
  const hasSeveralServers = new Set(packs.map(({ server }) => server)).size > 1;
  const taken = new Set([INDEX, 'readme']);
  const nameOf = ({ server, name }: Pack): string => {
    const whole = hasSeveralServers ? `${server}-${name}` : name;
    const safe =
      whole
        .replace(/[^\w.-]+/g, '-')
        .replace(/^[._-]+|[.-]+$/g, '')
        .slice(0, LONGEST_FILE_NAME) || 'tool';
    const stem = isStarlight(folder) ? safe.toLowerCase().replaceAll('.', '-') : safe;
    let free = stem;
    for (let copy = 2; taken.has(free.toLowerCase()); copy += 1) free = `${stem}-${copy}`;
    taken.add(free.toLowerCase());
    return free;
  };
  return new Map(packs.map((pack) => [pack, nameOf(pack)]));
}

const yamlText = (value: string): string =>
  /^[a-z][\w.-]*$/i.test(value) && !/^(?:true|false|null|yes|no|on|off)$/i.test(value)
    ? value
    : JSON.stringify(wellFormed(value));

/** A page for each pack and an index, by their paths. `server` narrows them to one server's packs. */
export function pagesOf(folder: string, { catalog }: Material, server?: string): Map<string, string> {
  const { packs } = ofServer(catalog, server);
  const names = fileNames(packs, folder);
  const page = (name: string, title: string, body: RootContent[]): [string, string] => {
    const stamp = [
      `version: ${PAGE_VERSION}`,
      `page: ${yamlText(`${name}.md`)}`,
      ...(server ? [`server: ${yamlText(server)}`] : []),
    ];
    const blocks = [...(isStarlight(folder) ? [] : [heading(1, text(title))]), ...body];
    const lines = [
      '---',
      `title: ${yamlText(title)}`,
      '# Written by "packdocs generate --out", which overwrites or removes this page. To keep it, delete this key.',
      'packdocs:',
      ...stamp.map((entry) => `  ${entry}`),
      '---',
    ];
    return [posix.join(folder, `${name}.md`), `${lines.join('\n')}\n\n${writeMarkdown(blocks)}\n`];
  };
  const urlOf = (pack: Pack): string => `./${names.get(pack)}${isStarlight(folder) ? '/' : '.md'}`;
  return new Map([
    page(INDEX, packs.some(({ kind }) => kind === 'pack') ? 'Packs' : 'Tools', [toolTable(packs, urlOf)]),
    ...packs.map((pack) => page(names.get(pack)!, pack.name, packDetails(pack, 1))),
  ]);
}

/** What a generated page says of itself. The stamp names its file, so that a copy belongs to whoever made it. */
export function stampOf({ source, frontMatter }: Document): { server?: string } | undefined {
  const stamp = frontMatter?.data.packdocs;
  if (!isRecord(stamp) || stamp.page !== posix.basename(source.file) || Number(stamp.version) !== PAGE_VERSION)
    return undefined;
  return { server: typeof stamp.server === 'string' ? stamp.server : undefined };
}

/** Front matter may have been quoted anew by a formatter, and holds nothing that the file's name does not. */
function bodyOf(page: string): string {
  const source = new TextFile('', page.replace(/\r\n?/g, '\n'));
  return source.text.slice(splitFrontMatter(source)?.bodyStart);
}

export const isSamePage = (written: string, wanted: string): boolean =>
  withoutLayout(bodyOf(written)) === withoutLayout(bodyOf(wanted));

/** Gives the function that compares a page with what `generate --out` would write, if that is who wrote it. */
export function pageComparer(): (doc: Document, material: Material) => Generated | undefined {
  const folders = new Map<string, Map<string, string>>();
  return (doc, material) => {
    const stamp = stampOf(doc);
    if (!stamp) return undefined;
    const { file, text: written } = doc.source;
    const folder = posix.dirname(file);
    const place = { start: 0, end: written.length, label: 'This generated page' };
    const command = `packdocs generate --out ${folder}${stamp.server ? ` --server ${stamp.server}` : ''}`;
    try {
      if (!folders.has(command)) folders.set(command, pagesOf(folder, material, stamp.server));
    } catch (error) {
      if (error instanceof RegionFault) return { ...place, status: 'faulty', reason: error.message };
      throw error;
    }
    const wanted = folders.get(command)!.get(file);
    if (wanted === undefined)
      return { ...place, status: 'faulty', reason: `The tool of this generated page is gone. Run "${command}".` };
    return isSamePage(written, wanted)
      ? { ...place, status: 'current' }
      : { ...place, status: 'stale', written, wanted, command };
  };
}
