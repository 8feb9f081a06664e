// Files that programs read: the MCP registry's server.json, a bundle's manifest.json, smithery.yaml, and skills.
import { posix } from 'node:path';
import { own } from '../../base/json.js';
import { matchesOf } from '../../base/matches.js';
import type { Doc } from '../doc.js';
import { Passage, type Token } from '../document/passage.js';
import { objectsInText } from '../values/in-code.js';
import { memberOf, objectAt, valueOf, type ObjectValue, type Value } from '../values/model.js';
import { readEntries } from './client-config.js';
import { flagsIn } from './launchers.js';
import type { GrantClaim, LaunchClaim, SurfaceClaim } from './model.js';
import { itemsIn, keyToken, parseJsonObject, textToken } from './values.js';

const WAYS: Record<string, LaunchClaim['way']> = { npm: 'npm', pypi: 'pypi' };

export const isManifest = (file: string): boolean => /(^|\/)(server\.json|manifest\.json|smithery\.ya?ml)$/.test(file);

const objectsAt = (object: ObjectValue, ...keys: string[]): ObjectValue[] =>
  itemsIn(valueOf(object, keys)).filter((item) => item.type === 'object');

/** Earlier versions of the registry's schema spell the keys with underscores. */
function* readServerJson(root: ObjectValue, passage: Passage): Iterable<SurfaceClaim> {
  const textAt = (object: ObjectValue, ...keys: string[]): Token[] =>
    [textToken(valueOf(object, keys), passage) ?? []].flat();
  if (!memberOf(root, ['packages', 'remotes'])) return;
  for (const token of textAt(root, 'version')) yield { kind: 'version', token };
  for (const listed of objectsAt(root, 'packages')) {
    const [token] = textAt(listed, 'identifier', 'name');
    const way = own(WAYS, textAt(listed, 'registryType', 'registry_type', 'registry_name')[0]?.text ?? '') ?? 'image';
    if (!token) continue;
    const env = objectsAt(listed, 'environmentVariables', 'environment_variables').flatMap((one) =>
      textAt(one, 'name'),
    );
    const args = objectsAt(listed, 'packageArguments', 'package_arguments').flatMap((one) =>
      textAt(one, 'name', 'value'),
    );
    yield { kind: 'launch', form: 'manifest', token, way, isInstall: true, flags: flagsIn(args), env, tools: [] };
    for (const version of textAt(listed, 'version')) yield { kind: 'version', token: version, package: token.text };
  }
}

function* readBundle(root: ObjectValue, passage: Passage): Iterable<SurfaceClaim> {
  if (!memberOf(root, ['manifest_version', 'dxt_version']) || !objectAt(root, ['server'])) return;
  const version = textToken(valueOf(root, ['version']), passage);
  if (version) yield { kind: 'version', token: version };
  const config = objectAt(objectAt(root, ['server'])!, ['mcp_config']);
  // Each platform may have a command of its own.
  if (config) yield* readEntries([config], passage, 'manifest');
  for (const key of ['tools', 'prompts']) {
    const [list, generated] = [memberOf(root, [key]), valueOf(root, [`${key}_generated`])];
    const nameOf = (item: Value): Value | undefined => (item.type === 'object' ? valueOf(item, ['name']) : item);
    const names = itemsIn(list?.value).flatMap((item) => textToken(nameOf(item), passage) ?? []);
    const isWhole = !(generated?.type === 'literal' && generated.value === true);
    if (list && names.length > 0) yield { kind: 'bundle-list', token: keyToken(list, passage), names, isWhole };
  }
}

const GRANTS = /^(?:allowed-tools|disallowed-?tools|tools):.*(?:\n[ \t-].*)*/gim;

function* readGrants(passage: Passage): Iterable<GrantClaim> {
  for (const { index: start, 0: list } of matchesOf(GRANTS, passage.text)) {
    for (const { index, 0: whole, 1: server = '', 2: tool = '' } of list.matchAll(
      /\bmcp__([\w-]+?)__([\w.-]*\w)(?![\w*])/g,
    )) {
      const end = start + index + whole.length;
      yield { kind: 'grant', token: passage.token(end - tool.length, end), server };
    }
  }
}

export function readManifests({ source, frontMatter }: Pick<Doc, 'source' | 'frontMatter'>): Iterable<SurfaceClaim> {
  if (!isManifest(source.file)) return frontMatter ? readGrants(frontMatter.passage) : [];
  const passage = Passage.verbatim(source, 0, source.text.length);
  const name = posix.basename(source.file);
  // Its command is an object that a function in JavaScript returns.
  if (name.startsWith('smithery')) return readEntries(objectsInText(passage), passage, 'manifest');
  const root = parseJsonObject(source.text);
  return root ? (name === 'server.json' ? readServerJson : readBundle)(root, passage) : [];
}
