// `process.env.PORT`, `os.environ["PORT"]`, `os.Getenv("PORT")`, and whatever else is done with the environment.
import { resolve } from '../../evaluate/options.js';
import { literal } from '../../languages/build.js';
import type { Expression, Pattern } from '../../languages/syntax.js';
import { fileTest } from '../../source-files.js';
import type { Code } from '../code.js';
import { defaultOf, type Found, type SurfaceDialect } from '../found.js';
import { isCall, lastName, namedArgument, outwardFrom, pathOf, placeOf, type CallSite, type Site } from '../sites.js';
import { fallbackAt } from './fallback.js';
import { readScan } from './families.js';
import { readEnvSchema } from './schemas.js';

const CUE = /\b(process|Bun|Deno)\.env\b|\benviron\b|\bgetenv\b|[eE]nv\??(\.[A-Z]{2}|\[['"`][A-Z]|(\.\w+)?\(['"][A-Z])/;
const GO_CUE = /\b([gG]etenv|[lL]ookupEnv|ExpandEnv|Environ)\b/;

const ENVIRONMENT = /^((globalThis\.)?process\.env|Bun\.env|Deno\.env|(os\.)?environ)$/;
/** A variable that holds the environment, by its name. Only keys in capitals are taken from it. */
const STAND_IN = /^_?(env|environ|environment|ENV)$|[a-z](Env|_env)$/;
const hasStandIn = fileTest(/\benv(iron)?\b[^=\n]*= (process\.env|os\.environ)\b(?![.[])/);
const GETTER = /^([gG]etenv|[lL]ookupEnv)$/;
const VARIABLE_NAME = /^[A-Z][A-Z0-9_]+$/;

/** Python's `os.environ["KEY"]` raises where it is not set, and at the top of a module nothing prevents or catches that. */
function isRequired(site: Site, { language }: Code): boolean {
  const mayBeSkipped = ({ node }: Site): boolean => /^(function|if|choice|operator|try|each|while)$/.test(node.kind);
  if (language !== 'python' || site.node.kind !== 'index' || [...outwardFrom(site)].some(mayBeSkipped)) return false;
  return !site.source.text.includes('environ.setdefault(');
}

function read(site: Site, key: Expression | undefined, code: Code, found: Found, isSure: boolean): void {
  const isWrite = site.parent?.node.kind === 'assign' && site.parent.node.target === site.node;
  if (isWrite || (site.parent?.node.kind === 'declare' && site.parent.node.target === site.node)) return;
  const stated = isCall(site) ? (site.node.args[1] ?? namedArgument(site.node, 'default')) : undefined;
  const required = (isSure && isRequired(site, code)) || undefined;
  for (const naming of code.names(site, key)) {
    // A helper's callers are found by its name alone, which another function may share.
    const isDoubtful = !isSure || naming.view.origin !== site;
    const isForeign = isDoubtful && naming.name !== undefined && !VARIABLE_NAME.test(naming.name);
    // A name that is not known counts where the stand-in is seen to be the environment, or the name starts in capitals.
    const isRead = isSure || naming.name || VARIABLE_NAME.test(naming.start ?? '') || hasStandIn(site.source);
    if (!isForeign && isRead) found.namedVariable(naming, { default: fallbackAt(naming.view, stated), required });
  }
}

function destructure(pattern: Extract<Pattern, { kind: 'fields' }>, site: Site, code: Code, found: Found): void {
  for (const [name, target] of pattern.fields) {
    const fallback = target.kind === 'fallback' ? code.view(site).value(target.fallback) : undefined;
    found.variable({ name, default: defaultOf(fallback) }, site);
  }
}

/** Whether it only goes on under a name that is read as the environment too, or to a child process. */
function isHandedOn(site: Site, code: Code): boolean {
  const { source, start } = placeOf(site);
  if (/env\w*["']?\s*(:[^=\n]*)?[:=][^;]{0,120}$/i.test(source.text.slice(Math.max(0, start - 160), start)))
    return true;
  const call = site.parent;
  if (
    call?.node.kind === 'operator' &&
    call.node.operands.some((other) => other !== site.node && STAND_IN.test(lastName(other)))
  )
    return true;
  const callee = isCall(call) ? resolve(code.view(call).value(call.node.callee)) : undefined;
  return callee?.kind === 'closure' && callee.syntax.parameters.some(({ target }) => STAND_IN.test(lastName(target)));
}

function readWhole(site: Site, code: Code, found: Found): void {
  if (!readScan(site, code, found) && !isHandedOn(site, code))
    found.gap('env', site, 'the whole environment is handed on');
}

function readUse(site: Site, code: Code, found: Found, isSure: boolean): void {
  const { parent } = site;
  const use = parent?.node;
  const call = parent?.parent;
  if (!parent || !use) return;
  if (use.kind === 'member' && isCall(call) && call.node.callee === use) {
    if (/^(get|has|pop|setdefault|str|int|bool|float|list)$/.test(use.key))
      return read(call, call.node.args[0], code, found, isSure);
    if (/^(set|delete|update)$/.test(use.key)) return;
  } else if (use.kind === 'member') return read(parent, literal(use.key), code, found, isSure);
  if (use.kind === 'index' && use.target === site.node) return read(parent, use.keys[0], code, found, isSure);
  if (use.kind === 'operator' && use.operator === 'in') return read(parent, use.operands[0], code, found, isSure);
  if (use.kind === 'declare' && use.target.kind === 'fields' && isSure)
    return destructure(use.target, site, code, found);
  if (isSure && use.kind !== 'declare' && !readEnvSchema(site, code, found)) readWhole(site, code, found);
}

function readCall(site: CallSite, code: Code, found: Found): void {
  const { callee, args } = site.node;
  if (GETTER.test(lastName(callee))) read(site, args[0] ?? namedArgument(site.node, 'key'), code, found, true);
  else if (pathOf(callee) === 'os.ExpandEnv') found.gap('env', site, 'a text is filled from the environment');
  else if (pathOf(callee) === 'os.Environ') readWhole(site, code, found);
}

const isImport = (site: Site): boolean => site.node.kind === 'member' && site.node.target.kind === 'import';
const isParameter = ({ parent }: Site): boolean => parent?.node.kind === 'function';

export const envReads: SurfaceDialect = {
  languages: ['go', 'python', 'typescript'],
  read(code, found) {
    for (const site of code.sites(code.language === 'go' ? GO_CUE : CUE)) {
      if (isCall(site)) readCall(site, code, found);
      else if (code.language === 'go' || isImport(site) || isParameter(site)) continue;
      else if (ENVIRONMENT.test(pathOf(site.node))) readUse(site, code, found, true);
      else if (STAND_IN.test(lastName(site.node))) readUse(site, code, found, false);
    }
  },
};
