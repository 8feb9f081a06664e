import { PackdocsError } from '../../base/errors.js';
import { findFiles } from '../../base/globs.js';
import { detectCookbook } from '../../config/cookbook.js';
import { detectDocs, detectHistory } from './docs.js';
import { listProjectFiles } from './project-files.js';
import { detectSource } from './source.js';

export interface DetectedConfig {
  source: string[];
  docs?: string[];
  history: string[];
  cookbook?: string;
}

/** The config that a project would most likely write. Throws when its source registers no pack. */
export async function detectConfig(root: string): Promise<DetectedConfig> {
  const files = listProjectFiles(root);
  const { globs: source, declaring } = await detectSource(root, files);
  if (source.length === 0) {
    throw new PackdocsError(
      `Found no config and no source that registers a tool in ${root}: write a packdocs.config.yaml with "source", "server" or "snapshot".`,
    );
  }
  const docs = detectDocs(files, declaring);
  return {
    source,
    docs: docs.length > 0 ? docs : undefined,
    history: detectHistory(findFiles(root, docs)),
    cookbook: detectCookbook(root),
  };
}
