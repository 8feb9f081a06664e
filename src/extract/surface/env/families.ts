// Variables that are read by the start of their names: a scan of the environment, or a library that is given a prefix.
import type { Code } from '../code.js';
import type { Found, SurfaceDialect } from '../found.js';
import { lastName, outwardFrom, type Site } from '../sites.js';

const PREFIX = /^[A-Z][A-Z\d_]+$/;
const STATEMENT = /^(each|declare|evaluate|exit)$/;

/** Gives whether the statement that takes the whole environment at this site tests how its names start. */
export function readScan(site: Site, code: Code, found: Found): boolean {
  const statement = [...outwardFrom(site)].find(({ node }) => STATEMENT.test(node.kind))?.node;
  const tests = code
    .calls(/starts[wW]ith|HasPrefix|CutPrefix/, [site.source])
    .filter((call) => [...outwardFrom(call)].some(({ node }) => node === statement));
  for (const test of tests) {
    const { callee, args } = test.node;
    for (const { name, view } of code.names(test, args[lastName(callee).endsWith('Prefix') ? 1 : 0]))
      found.namedVariable({ start: name && PREFIX.test(name) ? name : undefined, view });
  }
  return tests.length > 0;
}

/** click, ConfigArgParse and dynaconf in Python; ff and kong in Go. */
const GIVEN_PREFIX =
  /(?:auto_env_?var_prefix|envvar_prefix|WithEnvVarPrefix|DefaultEnvars)["']?\s*[=:(]\s*(?:["'](\w+)["'])?/;

export const libraryPrefixes: SurfaceDialect = {
  languages: ['go', 'python'],
  read(code, found) {
    for (const source of code.filesWith(GIVEN_PREFIX)) {
      const { index: start, 0: text, 1: prefix } = GIVEN_PREFIX.exec(source.text)!;
      const at = { source, start, end: start + text.length };
      if (prefix) found.variable({ name: prefix.toUpperCase().replace(/_?$/, '_'), isPrefix: true }, at);
      else found.gap('env', at, 'a library puts a prefix on the names');
    }
  },
};
