import { LIMITS } from '../../base/limits.js';
import { matchesOf } from '../../base/matches.js';
import type { Span, TextFile } from '../../base/text-file.js';
import { ownNamesOf } from '../../recipes/own-names.js';
import type { Token } from '../document/passage.js';
import type { FormerField, FormerNames } from '../names/former.js';
import type { NameClaim } from '../names/model.js';
import { isCompound } from '../names/words.js';
import type { Page, ReadContext } from '../page.js';

/** The docs hold a field that only the earlier catalog had. */
export interface FormerFieldClaim extends FormerField {
  kind: 'former-field';
  token: Token;
}

/** A whole word: no part of a path, a file name, a flag or a wildcard. Markdown may escape its underscores. */
const WORD =
  /(?<![A-Za-z\d./\\-]|\w_)[A-Za-z](?:[A-Za-z\d]|(?:(?:\\?_)+|[.-])(?=[A-Za-z\d]))*(?![A-Za-z\d/-]|\\?[._]?\*(?!\*)`|[._]\w)/g;

function* readFile(source: TextFile, former: FormerNames): Iterable<NameClaim | FormerFieldClaim> {
  for (const { 0: written, index } of matchesOf(WORD, source.text)) {
    if (written.length > LIMITS.nameLength) continue;
    const [text, end] = [written.replaceAll('\\', ''), index + written.length];
    const isName = isCompound(text) || (source.text[index - 1] === '`' && source.text[end] === '`');
    const [name, field] = [isName && former.name(text), former.distinctField(text)];
    if (!name && !field) continue;
    const token = { text, span: source.span(index, end) };
    yield name
      ? { kind: 'name', token, role: 'mention', form: 'look-alike' }
      : { kind: 'former-field', token, ...field! };
  }
}

/**
 * Every mention of what an earlier catalog had. It reads the files as written, so that no form is missed. An everyday
 * word, such as "search", is a name only in backticks.
 */
export function readFormerNames(
  { source, blocks, frontMatter, isHistory }: Page,
  { former }: ReadContext,
): (NameClaim | FormerFieldClaim)[] {
  if (!former || isHistory) return [];
  const files = new Set([source, ...blocks.flatMap(({ from }) => from ?? [])]);
  const ownNames = frontMatter?.data.steps ? ownNamesOf(source) : [];
  const isOwnName = ({ file, line, column }: Span): boolean =>
    ownNames.some((own) => own.file === file && own.line === line && own.column === column);
  return [...files].flatMap((file) => [...readFile(file, former)]).filter(({ token }) => !isOwnName(token.span));
}
