import { readFileSync } from 'node:fs';
import { Language as TreeSitterGrammar, Parser } from 'web-tree-sitter';
import { packagePath } from '../../base/package-root.js';
import { once, remember } from '../../base/remember.js';
import type { TextFile } from '../../base/text-file.js';
import type { Language } from './language.js';
import { Lowering } from './lowering.js';
import type { LanguageName } from './syntax.js';

/** A front end with its parser ready. */
export interface FrontEnd extends Language {
  open(source: TextFile): Lowering;
}

const LANGUAGES: Record<LanguageName, () => Promise<Language>> = {
  csharp: async () => (await import('./csharp/index.js')).csharp,
  java: async () => (await import('./java/index.js')).java,
  kotlin: async () => (await import('./kotlin/index.js')).kotlin,
  rust: async () => (await import('./rust/index.js')).rust,
  go: async () => (await import('./go/index.js')).go,
  python: async () => (await import('./python/index.js')).python,
  typescript: async () => (await import('./typescript/index.js')).typescript,
};

export const startRuntime = once(() => Parser.init());

const parserFor = remember(async (grammar): Promise<Parser> => {
  await startRuntime();
  const bytes = readFileSync(packagePath('dist', 'grammars', `${grammar}.wasm`));
  return new Parser().setLanguage(await TreeSitterGrammar.load(bytes));
});

const hasJsx = ({ file }: TextFile): boolean => /\.[jt]sx$/.test(file);

/** Loads only the grammars that these files need. */
export async function loadFrontEnd(name: LanguageName, sources: TextFile[]): Promise<FrontEnd> {
  const [language, parser] = await Promise.all([LANGUAGES[name](), parserFor(name)]);
  const jsxParser = sources.some(hasJsx) ? await parserFor('tsx') : parser;
  return {
    ...language,
    open: (source) => new Lowering(source, hasJsx(source) ? jsxParser : parser, language.grammar),
  };
}
