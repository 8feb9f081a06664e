import { escapeRegExp } from '../base/wildcard.js';
import { compilePattern } from '../catalog/pattern.js';
import type { Resource } from '../catalog/surface.js';
import type { Rule } from './rule.js';
import { onServer } from './surface/examples.js';
import { judgeItems } from './surface/items.js';
import { judgeOfferCounts } from './surface/offer-counts.js';
import { sceneOf } from './surface/scene.js';

/** An expression of a template, or one of the ways in which docs write a blank. */
const BLANK = /(\{[^}]*\}|<[^>]*>|\[[^\]]*\]|\*+|\.\.\.|…|(?<=\/):\w+)/;

const schemeOf = (uri: string): string => uri.split(':')[0]!;

/** Whether a template covers an address. A plain blank holds no slash; `{+path}`, `{/path*}` and `*` hold anything. */
function covers(template: string, address: string): boolean {
  const parts = template
    .split(BLANK)
    .map((part, at) =>
      at % 2 === 0
        ? escapeRegExp(part)
        : /^[{<[:][\w -]+[}>\]]?$/.test(part) && !/path|file|url/i.test(part)
          ? '[^/]+'
          : '.*',
    );
  return compilePattern(`^${parts.join('')}(\\?.*)?$`)?.test(address) ?? false;
}

const filled = (template: string): string =>
  template
    .replace(/\{[?&][^}]*\}/g, '')
    .split(BLANK)
    .map((part, at) => (at % 2 === 0 ? part : part.startsWith('{/') ? '/x' : 'x'))
    .join('');

const isOf = (written: string, { uri }: Resource): boolean =>
  covers(uri, filled(written)) || covers(written, filled(uri)) || (written.endsWith('/') && uri.startsWith(written));

const OFFERS = ['@mcp.resource("kiln://shelves/{shelf}")', 'def shelf(shelf: str): ...'];

export const unknownResource: Rule = {
  id: 'unknown-resource',
  severity: 'error',
  summary: 'The docs give the address of a resource that the server does not offer.',
  explanation: `A client that reads the address gets an error.

An address is checked in a list under the title "Resources", and wherever it has the scheme of one of the server's own. It is
right where a template covers it, whatever its blanks are called. A wrong count falls under \`stale-count\`.`,
  examples: [
    onServer(
      'A list that outlived a resource',
      OFFERS,
      ['- `kiln://shelves/{id}`', '- `kiln://log`'],
      'The server offers no resource "kiln://log". Its resources: kiln://shelves/{shelf}.',
    ),
    onServer('An address that a template covers', OFFERS, [
      'Read `kiln://shelves/top`, then open `vscode://settings`.',
    ]),
  ],
  *judge(evidence) {
    const { catalog, repository } = sceneOf(evidence);
    const resources = catalog.resources ?? [];
    const schemes = new Set(resources.map(({ uri }) => schemeOf(uri)));
    yield* judgeItems<Resource>(evidence, {
      rule: this,
      list: 'resources',
      verb: 'offers',
      find: (written) => resources.find(({ uri }) => uri === written) ?? resources.find((one) => isOf(written, one)),
      isNoName: ({ token }) => token.text.includes('/../'),
      isKin: (written) => schemes.has(schemeOf(written)) && schemeOf(written) !== 'file' && !written.includes('@'),
      usedIn: (written) => repository.quoting(written.split(BLANK)[0]!.replace(/\/\/$/, '//{')),
    });
    yield* judgeOfferCounts('resources', evidence);
  },
};
