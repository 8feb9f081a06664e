// viper: after `AutomaticEnv()`, each key is a variable, in capitals and behind the prefix.
import type { Code } from '../code.js';
import { defaultOf, RUN_TIME_NAME, type Found, type SurfaceDialect } from '../found.js';
import { lastName, pathOf, type CallSite } from '../sites.js';

const METHOD =
  /SetEnvPrefix|SetEnvKeyReplacer|AutomaticEnv|(Must)?BindEnv|BindPFlags?|SetDefault|IsSet|Unmarshal\w*|Get[A-Z]?\w*/;
const TAKES_KEY =
  /^((Must)?BindEnv|BindPFlag|SetDefault|IsSet|Get(String\w*|Bool|U?[iI]nt\w*|Float64|Duration|Time)?)$/;
const RECEIVER = /(^|\.)(v|vp|\w*[vV]iper\w*)\.\w+$/;

const methodOf = ({ node }: CallSite): string => lastName(node.callee);

/** Gives the variable of a key, or undefined where the prefix is not known. */
function speller(calls: CallSite[], code: Code): ((key: string) => string) | undefined {
  const [prefixing, replacing] = ['SetEnvPrefix', 'SetEnvKeyReplacer'].map((method) =>
    calls.find((call) => methodOf(call) === method),
  );
  const prefix = prefixing ? code.view(prefixing).text(prefixing.node.args[0]) : '';
  if (prefix === undefined) return undefined;
  return (key) => {
    const name = (prefix ? `${prefix}_${key}` : key).toUpperCase();
    return replacing ? name.replace(/[.-]/g, '_') : name;
  };
}

function readKey(call: CallSite, spell: (key: string) => string, code: Code, found: Found): void {
  const [key, ...rest] = call.node.args;
  if (methodOf(call).endsWith('BindEnv') && rest.length > 0) {
    for (const naming of rest.flatMap((name) => code.names(call, name))) found.namedVariable(naming);
    return;
  }
  for (const { name, start, view } of code.names(call, key)) {
    const stated = methodOf(call) === 'SetDefault' ? defaultOf(view.value(rest[0])) : undefined;
    found.namedVariable({ name: name && spell(name), start: spell(start ?? ''), view }, { default: stated });
  }
}

export const viper: SurfaceDialect = {
  languages: ['go'],
  read(code, found) {
    const calls = code
      .calls(METHOD, code.filesWith(/"github\.com\/spf13\/viper"/))
      .filter(({ node }) => RECEIVER.test(pathOf(node.callee)));
    const [first] = calls;
    const spell = speller(calls, code);
    if (!spell) return first && found.gap('env', first, RUN_TIME_NAME);
    const isAutomatic = calls.some((call) => methodOf(call) === 'AutomaticEnv');
    const hasFile = code.filesWith(/\.(Read|Merge)(In)?Config\(/).length > 0;
    for (const call of calls) {
      const method = methodOf(call);
      if (isAutomatic ? TAKES_KEY.test(method) : method.endsWith('BindEnv')) readKey(call, spell, code, found);
      // Whatever key the user's config file has is then a variable too.
      if (isAutomatic && hasFile && method.startsWith('Unmarshal'))
        found.namedVariable({ start: spell(''), view: code.view(call) });
      if (!isAutomatic || method !== 'BindPFlags') continue;
      for (const flag of found.flags) found.variable({ name: spell(flag.name.replace(/^-+/, '')) }, call);
    }
  },
};
