import { perObject } from '../../../base/remember.js';
import type { TextFile } from '../../../base/text-file.js';
import { finderFor } from '../compiled/names.js';
import { compiled, resolverFor } from '../compiled/semantics.js';
import type { Language } from '../language.js';
import { lowerModule } from './declarations.js';
import { EXPRESSIONS } from './expressions.js';
import { STATEMENTS } from './statements.js';

const namespaceOf = perObject(({ text }: TextFile) => /^\s*namespace\s+([\w.]+)/m.exec(text)?.[1] ?? '');

const find = finderFor({
  extension: 'cs',
  declaration: /^[ \t]*(?:\w+ )*(?:class|interface|enum|struct|record(?: class| struct)?) +(\w+)/gm,
  fit(candidate, qualifier, user) {
    const name = namespaceOf(candidate);
    if (qualifier.length > 0) return Number(`.${name}`.endsWith(`.${qualifier.join('.')}`));
    if (`${namespaceOf(user)}.`.startsWith(`${name}.`)) return 3 + name.length;
    // Any other may be in sight too, by a `global using` or the project file.
    return user.text.includes(`using ${name};`) ? 2 : 1;
  },
});

export const csharp: Language = {
  name: 'csharp',
  grammar: { expressions: EXPRESSIONS, statements: STATEMENTS },
  semantics: { ...compiled, declaringFile: find },
  lowerModule,
  resolve: resolverFor(find),
};
