import { join } from 'node:path';
import { FileError } from '../base/errors.js';
import { findFiles } from '../base/globs.js';
import { LIMITS } from '../base/limits.js';
import { relativePath } from '../base/paths.js';
import { readTextFile, type TextFile } from '../base/text-file.js';
import type { Doc } from '../claims/doc.js';
import { anyOf, phrase } from '../claims/language/patterns.js';
import { remember } from '../claims/language/remember.js';
import type { Config } from '../config/load.js';
import { isSourceFile } from '../extract/source-files.js';

const SCHEMA_FILE = /\.(?:sql|prisma|proto|graphql)$/;
/** These hold copies of the code, or call tools by names that go stale just as the docs' do. */
const NOT_THE_PROGRAM = '!**/{build,dist,docs,evals,examples,samples,scripts,target,vendor,venv}/**';

const COMMENT = /(?:^|\s)(?:\/\/|#|--)\s|^\s*\/?\*/;
const DECLARES = phrase`\b${anyOf('def, func, function, fn, class, const, let, var, table, exists')} $`;
const QUERIES = /\b(?:FROM|INTO|JOIN|UPDATE|ON) $/;
const COLUMN_TYPE = /^ +(?:TEXT|INT|INTEGER|BIGINT|REAL|BLOB|BOOL|VARCHAR|TIMESTAMP|UUID|JSON)/;

/** A description that sends the agent to a dead tool is no use of its name, and neither is a comment. */
function isUse(before: string, after: string): boolean {
  if (/\w$/.test(before) || /^\w/.test(after) || COMMENT.test(before)) return false;
  const isString = /["']$/.test(before) && !/\w\w ["']$/.test(before.replace(/\b(?:case|return|in) /, ''));
  if (isString && /^["',]/.test(after)) return true;
  const isKey = /(?:^\s*|[{,(] ?)$/.test(before) && /^\??(?:: | ?=)/.test(after);
  return isKey || /\w\.$/.test(before) || DECLARES.test(before) || QUERIES.test(before) || COLUMN_TYPE.test(after);
}

function uses({ text }: TextFile, word: string): boolean {
  for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + word.length)) {
    const before = text.slice(Math.max(0, at - 200), at);
    const after = text.slice(at + word.length, at + word.length + 20);
    if (isUse(before.slice(before.lastIndexOf('\n') + 1), after)) return true;
  }
  return false;
}

function readCode({ root, home }: Config, docs: readonly Doc[]): TextFile[] {
  const pages = new Set(docs.map(({ source }) => source.file));
  const code: TextFile[] = [];
  let room = LIMITS.searchedCodeBytes;
  for (const found of findFiles(home, ['**', NOT_THE_PROGRAM]).filter(
    (name) => isSourceFile(name) || SCHEMA_FILE.test(name),
  )) {
    const file = relativePath(root, join(home, found));
    if (room < 0 || pages.has(file)) continue;
    try {
      code.push(readTextFile(root, file));
      room -= code.at(-1)!.text.length;
    } catch (error) {
      // The search only adds evidence. A source that cannot be read is reported where the catalog is.
      if (!(error instanceof FileError)) throw error;
    }
  }
  return code;
}

/** Finds a file in which a word is a string, a key, a function, a table or a column. Reads the code on the first call. */
export function codeSearch(config: Config, docs: readonly Doc[]): (word: string) => string | undefined {
  let code: TextFile[] | undefined;
  return remember((word) => (code ??= readCode(config, docs)).find((file) => uses(file, word))?.file);
}
