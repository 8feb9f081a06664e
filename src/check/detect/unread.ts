import type { Unresolved } from '../../catalog/model.js';
import { mentionsMcp } from './ecosystems.js';
import { folderOf } from './folders.js';
import { makesServer, mcpManifestOf, type Package } from './packages.js';
import type { ProjectFiles } from './project-files.js';
import type { ReadPackage } from './source.js';

const SAYS_SERVER = /\bMCP\)? server\b/i;
const NAMED_TOOLS = /(?:^|[/.])tools[/.]/i;
const TOOLS_HEADING = /^#+ .*\btools\b/im;

const offersTools = (text: string): boolean => mentionsMcp(text) && /server/i.test(text) && /tool/i.test(text);

/** For a package in a language that cannot be read: why it gave no tools, if it is a server. */
export function unreadLanguage(files: ProjectFiles, found: Package): Unresolved | undefined {
  const manifest = mcpManifestOf(files, found);
  if (!manifest || !(makesServer(files, found) || found.code.some((file) => offersTools(files.text(file)))))
    return undefined;
  return {
    file: manifest,
    line: 1,
    reason: `it is written in ${found.ecosystem.language}, which packdocs cannot read`,
  };
}

/** For a package that was read and gave no tools: why, if it is a server. One whose README is about another server is none. */
export function unreadRegistrations(
  files: ProjectFiles,
  found: ReadPackage,
  servers: readonly ReadPackage[],
): Unresolved | undefined {
  const [unresolved] = found.source.catalog.unresolved;
  if (unresolved && makesServer(files, found)) return unresolved;
  const manifest = mcpManifestOf(files, found);
  if (!manifest || servers.some(({ folder }) => folder.startsWith(found.folder))) return undefined;
  const readme = files.all.find((file) => folderOf(file) === found.folder && /(?:^|\/)readme\.md$/i.test(file));
  const text = readme ? files.text(readme) : '';
  const isOfAnother = servers.some(({ source }) =>
    source.catalog.packs.some(({ name }) => name.length > 8 && text.includes(name)),
  );
  const saysSo =
    SAYS_SERVER.test(files.manifest(manifest).description ?? '') ||
    (SAYS_SERVER.test(text) && TOOLS_HEADING.test(text));
  const isServer =
    saysSo &&
    (found.code.some((file) => NAMED_TOOLS.test(file.slice(found.folder.length))) || makesServer(files, found));
  return isServer && !isOfAnother
    ? { file: manifest, line: 1, reason: 'its source registers no tool in a way that packdocs knows' }
    : undefined;
}
