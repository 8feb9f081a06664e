import { createHash } from 'node:crypto';
import type { Document } from '../claims/document/model.js';
import type { Material } from '../generate/content.js';
import { pageComparer } from '../generate/pages.js';
import { compareRegions, type Generated } from '../generate/regions.js';
import { drifted, unchecked, verified, type Verdict } from '../verdicts/model.js';
import type { RuleDefinition } from './definition.js';
import { readme } from './support/examples.js';
import { listOf } from './support/verdicts.js';

const region = (request: string, ...content: string[]): string[] => [
  `<!-- packdocs:${request} -->`,
  ...content,
  '<!-- /packdocs -->',
];

export const staleRegion: RuleDefinition = {
  id: 'stale-region',
  severity: 'error',
  summary: 'A marked region or a generated page is not what `packdocs generate` would write.',
  explanation: `Generated text that is committed goes stale like any other. \`packdocs generate\` rewrites it, and
\`packdocs fix\` mends a region too. How a formatter pads a table or wraps a paragraph does not count.

A region that is not closed, or that asks for something which does not exist, is reported here as well. One whose list the
catalog does not know is unchecked. No other rule reports on generated text, since nobody could mend it in place.`,
  examples: [
    readme(
      'A count from before the last pack',
      [`It has ${region('count packs', '4').join('')} packs.`],
      'The region "count packs" says 4, and should say 5. Run "packdocs generate".',
    ),
    readme(
      'A table that lacks a row',
      region('tools only=kiln.*', '| Pack |', '| --- |', '| `kiln.fire` |', '| `kiln.vent` |'),
      'The region "tools only=kiln.*" lacks "kiln.cool", and still has "kiln.vent". Run "packdocs generate".',
    ),
    readme(
      'A region of a pack that is gone',
      region('inputs kiln.fir'),
      'There is no pack "kiln.fir". Did you mean "kiln.fire"?',
    ),
    readme('A region that is up to date', [`It has ${region('count packs', '5').join('')} packs.`]),
    readme('A marker in code', ['Write `<!-- packdocs:tools -->` where the table goes.']),
  ],
};

/** The names that lead the rows and the headings. */
const entriesOf = (markdown: string): string[] => [...new Set(markdown.match(/(?<=^(?:\| *\[?|#+ )`)[^`\n]+/gm))];

function describeDifference(written: string, wanted: string): { subject: string; difference: string } {
  if (/^\d+$/.test(wanted) && /^\d+$/.test(written))
    return { subject: '', difference: `says ${written}, and should say ${wanted}` };
  const [had, has] = [entriesOf(written), entriesOf(wanted)];
  const [lacking, extra] = [has.filter((name) => !had.includes(name)), had.filter((name) => !has.includes(name))];
  const clause = (verb: string, names: string[]): string[] =>
    names.length > 0 ? [`${verb} ${listOf(names.map((name) => `"${name}"`))}`] : [];
  const difference = [...clause('lacks', lacking), ...clause('still has', extra)].join(', and ') || 'is out of date';
  return { subject: lacking[0] ?? extra[0] ?? '', difference: written.trim() ? difference : 'is empty' };
}

function verdictOn({ source }: Document, generated: Generated): Verdict {
  const { id: rule, severity } = staleRegion;
  const span = source.span(generated.start, generated.end);
  const token = source
    .lineText(span.line)
    .slice(span.column - 1)
    .replace(/(?<=-->|\}).*/, '');
  const finding = { rule, severity, ...span, subject: '', token };
  if (generated.status === 'current') return verified(rule);
  if (generated.status !== 'stale') {
    const { status, reason } = generated;
    return status === 'unknown' ? unchecked({ ...finding, reason }) : drifted({ ...finding, message: reason });
  }
  const { label, written, wanted, replacement, command } = generated;
  const { subject, difference } = describeDifference(written, wanted);
  // A baseline then accepts this state of the region, and not the next change.
  const truth = createHash('sha256').update(wanted).digest('hex').slice(0, 12);
  const fix = replacement === undefined ? {} : { fix: replacement };
  return drifted({ ...finding, subject, truth, message: `${label} ${difference}. Run "${command}".`, ...fix });
}

/** Adds the verdicts on generated text, and takes out what other rules say of it. */
export function withGeneratedText(
  verdicts: readonly Verdict[],
  docs: readonly Document[],
  materialOf: (file: string) => Material,
): Verdict[] {
  const comparePage = pageComparer();
  const byFile = new Map<string, { doc: Document; stretches: Generated[] }>();
  for (const doc of docs.filter(({ source }) => /packdocs/i.test(source.text))) {
    const material = materialOf(doc.source.file);
    const page = comparePage(doc, material);
    byFile.set(doc.source.file, { doc, stretches: page ? [page] : compareRegions(doc, material) });
  }
  const isOnGeneratedText = (verdict: Verdict): boolean => {
    if (verdict.status === 'verified') return false;
    const { file, line, column } = verdict.status === 'drifted' ? verdict.finding : { ...verdict.claim, column: 1 };
    if (!byFile.has(file)) return false;
    const { doc, stretches } = byFile.get(file)!;
    const offset = doc.source.lineStart(line) + column - 1;
    return stretches.some(({ start, end, status }) => status !== 'unknown' && offset >= start && offset < end);
  };
  const own = [...byFile.values()].flatMap(({ doc, stretches }) => stretches.map((stretch) => verdictOn(doc, stretch)));
  return [...verdicts.filter((verdict) => !isOnGeneratedText(verdict)), ...own];
}
