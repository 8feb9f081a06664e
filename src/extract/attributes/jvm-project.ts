import { findFiles } from '../../base/globs.js';
import { perObject } from '../../base/remember.js';
import type { SourceTree } from '../source-tree.js';

const SERVER_DEPENDENCY = /mcp[-.]server|mcp-spring-web|spring-ai-mcp(?!-client)|io\.modelcontextprotocol/;

/** Spring's tools are also how a program gives tools to a model that it calls itself. Only the build tells. */
export const buildsServer = perObject((tree: SourceTree) => {
  const builds = findFiles(tree.root, ['**/{pom.xml,build.gradle,build.gradle.kts,*.versions.toml}']);
  return builds.length === 0 || builds.some((file) => SERVER_DEPENDENCY.test(tree.read(file)?.text ?? ''));
});
