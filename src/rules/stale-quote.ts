import { relativePath } from '../base/paths.js';
import type { Token } from '../claims/document/passage.js';
import type { QuoteClaim } from '../claims/readers/quotes.js';
import { drifted, unchecked, verified, type Finding, type Verdict } from '../verdicts/model.js';
import { CitedFiles } from './repository/cited-file.js';
import { piecesOf, type QuotedText } from './repository/quoted-text.js';
import type { DocRule } from './rule.js';

const RULE = 'stale-quote';
const LONGEST_EXCERPT = 400;

const textOf = (lines: Token[]): string => lines.map(({ text }) => text).join('\n');

function stale({ text, span }: Token, details: Pick<Finding, 'message' | 'definedAt'>): Verdict {
  return drifted({ rule: RULE, severity: 'error', ...span, subject: '', token: text, ...details });
}

/** The line at which the quote first parts from the file. */
function firstStaleLine(lines: Token[], cited: QuotedText): number {
  let [low, high] = [0, lines.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (cited.holds(piecesOf(textOf(lines.slice(0, middle + 1))))) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The lines around one, as far as the gaps on either side, and few enough to show in a message. */
function stretchAround(lines: Token[], index: number): string {
  const isText = (line?: Token): boolean => line !== undefined && piecesOf(line.text).length > 0;
  let [first, last] = [index, index];
  while (first > index - 2 && isText(lines[first - 1])) first -= 1;
  while (last < index + 2 && isText(lines[last + 1])) last += 1;
  return textOf(lines.slice(first, last + 1));
}

function describeClosest(cited: QuotedText, quote: string): { sentence: string; line?: number } {
  const closest = cited.closestTo(quote);
  if (!closest) return { sentence: ' Nothing in the file resembles it.' };
  const excerpt = closest.text.length > LONGEST_EXCERPT ? `${closest.text.slice(0, LONGEST_EXCERPT)}…` : closest.text;
  return { sentence: ` The closest passage is at line ${closest.line}: ${excerpt}`, line: closest.line };
}

function judgeQuote({ origin, token, lines, rendered = '' }: QuoteClaim, files: CitedFiles, root: string): Verdict {
  const skip = (reason: string): Verdict => unchecked({ rule: RULE, ...token.span, token: token.text, reason });
  const cited = origin.ref ? `${origin.path} at ${origin.ref}` : origin.path;
  const file = files.read(origin, token.span.file);
  if (file.status === 'unavailable') return skip(file.reason);
  if (file.status !== 'read') {
    const fault = file.status === 'missing' ? 'does not exist' : 'is not inside its repository';
    return stale(token, { message: `The quoted file ${cited} ${fault}.` });
  }
  const written = textOf(lines);
  if (piecesOf(written).length === 0) return skip('The quote holds no text.');
  const readings = [written, rendered, rendered.trim().replace(/^["“]([^]*)["”]$/, '$1')];
  if (readings.map(piecesOf).some((pieces) => pieces.length > 0 && file.text.holds(pieces))) return verified(RULE);

  const index = firstStaleLine(lines, file.text);
  const closest = files.mayShow(file.path) ? describeClosest(file.text, stretchAround(lines, index)) : undefined;
  return stale(lines[index]!, {
    message: `${cited} does not hold this quote.${closest?.sentence ?? ''}`,
    definedAt: file.path && closest?.line ? { file: relativePath(root, file.path), line: closest.line } : undefined,
  });
}

const KILN = 'func Fire(heat int) error {\n\tif heat > 1300 {\n\t\treturn ErrTooHot\n\t}\n\treturn nil\n}\n';

export const staleQuote: DocRule = {
  id: RULE,
  severity: 'error',
  summary: 'The docs quote source text that the cited file does not hold.',
  explanation: `A note that argues from code is only as good as its quotes. A block quote claims that its text stands in
a file when its last line is an attribution, and a code fence does so with \`source="path"\`.

| Attribution | Read from |
|---|---|
| \`\` --- \`path\` \`\` | The work tree. The path is relative to the root, or else to the page |
| \`\` --- \`path\` @ \`commit\` \`\` | Git, at that commit |
| \`--- [label](a GitHub blob address)\` | This repository, or the clone that \`repos\` names. \`main\`, \`master\` and \`HEAD\` mean its work tree |

White space does not count, and neither do line numbers: text that has moved within its file still holds. \`…\` or
\`...\` on its own stands for a gap.

A commit or a repository that is not at hand is unchecked, so fetch the whole history in CI. A path that leaves its
repository, by \`..\` or by a symbolic link, is an error and is not read.`,
  examples: [
    {
      title: 'The source was edited after it was quoted',
      files: { 'kiln.go': KILN, 'README.md': '> if heat > 1200 {\n>\n> --- `kiln.go`\n' },
      messages: ['kiln.go does not hold this quote. The closest passage is at line 2: if heat > 1300 {'],
    },
    {
      title: 'The file has moved',
      files: { 'packs/kiln.go': KILN, 'README.md': '```go source="kiln.go"\nreturn ErrTooHot\n```\n' },
      messages: ['The quoted file kiln.go does not exist.'],
    },
    {
      title: 'A true quote with a gap',
      files: { 'kiln.go': KILN, 'README.md': '> func Fire(heat int) error {\n> …\n> return nil\n>\n> --- `kiln.go`\n' },
      messages: [],
    },
  ],
  judgeDocs({ claims, config, once }) {
    const files = once('cited files', () => new CitedFiles(config));
    return claims('quote').map((claim) => judgeQuote(claim, files, config.root));
  },
};
