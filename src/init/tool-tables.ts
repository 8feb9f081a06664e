import type { Table, TableRow } from 'mdast';
import { groupBy } from '../base/group-by.js';
import { TextFile } from '../base/text-file.js';
import { plural } from '../base/words.js';
import { applyChanges, encoded, planRegions } from '../check/generate.js';
import { materialOf } from '../check/material.js';
import { rereadProject, type Project } from '../check/project.js';
import type { Doc } from '../claims/doc.js';
import { rangeOf } from '../claims/document/events.js';
import type { Range } from '../claims/document/passage.js';
import { findRegions } from '../generate/markers.js';
import { stampOf } from '../generate/pages.js';

/** A hand-written table that a region could stand in for. */
export interface ToolTable extends Range {
  doc: Doc;
  /** The tools that it lists and that exist. */
  names: string[];
}

const DESCRIBES = /descri|purpose|summary|does|function|about|usage|details/i;

function cellTexts({ children }: TableRow, { source }: Doc): string[] {
  return children.map((cell) =>
    source.text
      .slice(rangeOf(cell).start, rangeOf(cell).end)
      .replace(/[`*|\\]|\(\)/g, '')
      .trim(),
  );
}

/** Only a table of names and descriptions, of tools that the source describes too. A region would lose all else. */
function namesIn(table: Table, doc: Doc, known: ReadonlyMap<string, string>): string[] {
  const [header = [], ...rows] = table.children.map((row) => cellTexts(row, doc));
  const names = [...new Set(rows.map(([name = '']) => name))].filter((name) => known.has(name));
  const isToolTable = header.length === 2 && DESCRIBES.test(header[1]!) && names.length * 2 > rows.length;
  return isToolTable && names.every((name) => known.get(name)) ? names : [];
}

export function findToolTables(project: Project): ToolTable[] {
  // The row of a tool that could not be read would be lost.
  if (project.truth.catalog.unresolved.length > 0) return [];
  return project.opened.docs.flatMap((doc) => {
    if (!doc.tree || doc.isHistory || stampOf(doc) || !doc.blocks.some(({ type }) => type === 'table')) return [];
    const { packs } = materialOf(project, doc.source.file).catalog;
    const known = new Map(packs.map(({ name, description }) => [name, description]));
    const regions = findRegions(doc);
    return doc.tree().children.flatMap((node) => {
      const range = rangeOf(node);
      const isGenerated = regions.some(({ start, end }) => range.start >= start && range.start < end);
      const names = node.type === 'table' && !isGenerated ? namesIn(node, doc, known) : [];
      return names.length > 0 ? [{ ...range, doc, names }] : [];
    });
  });
}

export function describeToolTables(tables: readonly ToolTable[]): string {
  const files = [...new Set(tables.map(({ doc }) => doc.source.file))];
  return `${plural(tables.length, 'table')} of tools in ${files.join(', ')}`;
}

/** A page's one table of most of the tools is meant to have them all. Any other keeps the tools that it has. */
function markers(table: ToolTable, isAlone: boolean, project: Project): string {
  const { file, text } = table.doc.source;
  const isWhole = isAlone && table.names.length * 2 > materialOf(project, file).catalog.packs.length;
  const words = [`packdocs:tools${isWhole ? '' : ` only=${table.names.join(',')}`}`, '/packdocs'];
  return words
    .map((marker) => (/\.mdx$/i.test(file) ? `{/* ${marker} */}` : `<!-- ${marker} -->`))
    .join(/\r\n?|\n/.exec(text)![0]);
}

/** Puts a region in the place of each table and fills it. Gives the files that it changed. */
export async function replaceToolTables(tables: readonly ToolTable[], project: Project): Promise<string[]> {
  const edited = new Map<string, TextFile>();
  for (const [{ source }, own] of groupBy(tables, ({ doc }) => doc)) {
    const replace = (text: string, table: ToolTable): string =>
      text.slice(0, table.start) + markers(table, own.length === 1, project) + text.slice(table.end);
    edited.set(source.file, TextFile.decode(source.file, encoded(source, own.reduceRight(replace, source.text))));
  }
  const { changes } = await planRegions(await rereadProject(project, (file) => edited.get(file) ?? project.read(file)));
  await applyChanges(
    project.config.root,
    changes.filter(({ file }) => edited.has(file)),
  );
  return [...edited.keys()];
}
