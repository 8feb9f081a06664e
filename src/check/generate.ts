import { constants, existsSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { posix, resolve } from 'node:path';
import { FileError, PackdocsError } from '../base/errors.js';
import { findFiles } from '../base/globs.js';
import { relativePath } from '../base/paths.js';
import { TextFile } from '../base/text-file.js';
import { plural } from '../base/words.js';
import { writeWholeFile } from '../base/write-file.js';
import { loadDocParser } from '../claims/doc.js';
import { isSamePage, pagesOf, stampOf } from '../generate/pages.js';
import { compareRegions } from '../generate/regions.js';
import { materialOf } from './material.js';
import type { Project } from './project.js';

/** What one file must hold to be up to date. With no content, it must go. */
export interface FileChange {
  file: string;
  content?: string | Buffer;
}

const notAscii = (text: string): number => text.match(/[^\0-\x7f]+/g)?.length ?? 0;

/** In a legacy encoding, an edit can neither add nor drop what is not ASCII. */
export function encoded(source: TextFile, text: string): Buffer {
  const bytes = source.encode(text);
  const keepsTheRest = !source.text.includes('\uFFFD') || notAscii(text) === notAscii(source.text);
  if (keepsTheRest && TextFile.decode(source.file, bytes).text === text) return bytes;
  throw new FileError(source.file, "The generated text cannot be written in the file's encoding. Save it as UTF-8.");
}

/** The page, if it may hold a marker. */
function markedPage({ read, onProgress }: Project, file: string): TextFile[] {
  try {
    return /packdocs/i.test(read(file).text) ? [read(file)] : [];
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    onProgress?.(`Skipped ${error.message}`);
    return [];
  }
}

/** Throws with every fault of every page, before anything is written. */
export async function planRegions(project: Project): Promise<{ changes: FileChange[]; regions: number }> {
  const { config, scope, opened, onProgress } = project;
  const parse = await loadDocParser(config);
  const parsed = new Map(opened.docs.map((doc) => [doc.source.file, doc]));
  const [changes, faults]: [FileChange[], string[]] = [[], []];
  let regions = 0;
  for (const source of scope.docs.flatMap((file) => markedPage(project, file))) {
    const { file } = source;
    let { text } = source;
    // From the end, so that the offsets of the others still hold. A page that could not be parsed throws here.
    for (const region of compareRegions(parsed.get(file) ?? parse(source), materialOf(project, file)).reverse()) {
      const place = `${file}:${source.lineAt(region.start)}`;
      regions += 1;
      if (region.status === 'stale') text = text.slice(0, region.start) + region.replacement + text.slice(region.end);
      if (region.status === 'faulty') faults.push(`${place}: ${region.reason}`);
      if (region.status === 'unknown') onProgress?.(`${place}: ${region.label} is left as it is: ${region.reason}.`);
    }
    if (text !== source.text) changes.push({ file, content: encoded(source, text) });
  }
  if (faults.length === 0) return { changes, regions };
  const heading = `${plural(faults.length, 'region')} cannot be filled, so nothing was written.`;
  throw new PackdocsError([heading, ...faults.sort(new Intl.Collator('en', { numeric: true }).compare)].join('\n  '));
}

/** Brings a folder of pages up to date. It touches only pages that bear the stamp of the same command. */
export async function planPages(project: Project, out: string, server?: string): Promise<FileChange[]> {
  const { config, read } = project;
  const folder = relativePath(config.root, out) || '.';
  const parse = await loadDocParser(config);
  const isOurs = (file: string): boolean => {
    try {
      const stamp = stampOf(parse(read(file)));
      return stamp !== undefined && stamp.server === server;
    } catch (error) {
      if (error instanceof FileError) return false;
      throw error;
    }
  };
  const pages = pagesOf(folder, materialOf(project, posix.join(folder, 'index.md')), server);
  const present = findFiles(resolve(config.root, folder), ['*.md']).map((name) => posix.join(folder, name));
  const ours = new Set(present.filter(isOurs));
  // Some disks ignore letter case.
  const wanted = new Set([...pages.keys()].map((file) => file.toLowerCase()));
  const foreign = present.find((file) => !ours.has(file) && wanted.has(file.toLowerCase()));
  if (foreign)
    throw new FileError(
      foreign,
      'This command did not write the file, and will not overwrite it. Move it, or choose another folder.',
    );
  const outdated = [...pages].filter(([file, page]) => !ours.has(file) || !isSamePage(read(file).text, page));
  return [
    ...[...ours].filter((file) => !pages.has(file)).map((file) => ({ file })),
    ...outdated.map(([file, content]) => ({ file, content })),
  ];
}

const isReadOnly = (path: string): boolean => existsSync(path) && !(statSync(path).mode & constants.S_IWUSR);

export async function applyChanges(root: string, changes: readonly FileChange[]): Promise<void> {
  // An atomic write replaces a file, and so would pass over its mode.
  const locked = changes.find(({ file }) => isReadOnly(resolve(root, file)));
  if (locked) throw new FileError(locked.file, 'The file is read-only, so nothing was written.');
  for (const { file, content } of changes) {
    await (content === undefined ? rm(resolve(root, file)) : writeWholeFile(root, file, content));
  }
}
