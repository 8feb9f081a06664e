// rust-mcp-sdk's `#[mcp_tool]` and `#[mcp_resource]` on a struct.
import { perObject } from '../../base/remember.js';
import { attributeDialect, type Declared, type Statement } from '../attributes/declared.js';
import { matchesIn } from '../attributes/mentions.js';
import { UNKNOWN, type Value } from '../evaluate/values.js';
import { sourcesIn } from '../languages/compiled/names.js';
import { isNullable, typeSchema, type Serializer } from '../schemas/typed.js';
import type { SourceTree } from '../source-tree.js';

/** The SDK's own derive. Of serde's attributes it knows only `rename`. */
const derive: Serializer = {
  statesNull: false,
  derives: (type) => type.has('derive'),
  field({ name, type, attributes }, _owner, reading) {
    const keywords = ['default', 'minimum', 'maximum', 'format'].map((key) => [
      key,
      reading.json(attributes.value('json_schema', key)),
    ]);
    return {
      name: attributes.text('serde', 'rename') ?? name,
      isRequired: !isNullable(type),
      keywords: {
        description: attributes.text('json_schema', 'description') ?? attributes.doc,
        ...Object.fromEntries(keywords),
      },
    };
  },
  variant: ({ name, attributes }) =>
    attributes.has('payload') ? undefined : (attributes.text('serde', 'rename') ?? name),
};

/** The types that a `tool_box!` lists, or whose `tool()` is called. */
const listedIn = perObject((tree: SourceTree) => {
  const lists = matchesIn(sourcesIn(tree, 'rs'), /\btool_box!\s*[({][^)}]*|\b\w+::tool\(\)/g);
  return new Set(lists.flatMap(([list]) => list.match(/\w+/g) ?? []));
});

function read({ subject, attributes }: Declared, marker: string): Statement {
  const setting = (key: string): Value | undefined => attributes.value(marker, key);
  return {
    name: setting('name') ?? UNKNOWN,
    description: setting('description'),
    input: (reading) => typeSchema(subject, derive, reading),
    annotations: attributes.settings(marker),
    uri: setting('uri') ?? setting('uri_template'),
    mimeType: setting('mime_type'),
  };
}

function readTool(declared: Declared, marker: string): Statement | undefined {
  const listed = listedIn(declared.scope.unit.tree);
  return listed.size === 0 || listed.has('Self') || listed.has(declared.name) ? read(declared, marker) : undefined;
}

export const rustMcpSdk = attributeDialect(['rust'], /#\[\s*(\w+::)*mcp_(tool|resource(_template)?)\s*\(/, {
  mcp_tool: { kind: 'tools', read: readTool },
  mcp_resource: { kind: 'resources', read },
  mcp_resource_template: { kind: 'resources', read },
});
