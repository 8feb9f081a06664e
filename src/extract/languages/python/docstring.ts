const SECTION = /^(Args|Arguments|Parameters|Params):$/;
const GOOGLE_ENTRY = /^(?:- )?(\w+)(?: \([^:]*\))?:(.*)$/;
const SPHINX_ENTRY = /^:param (?:[^:]* )?(\w+):(.*)$/;

/** What a docstring in Google's or Sphinx's style says of each parameter. */
export function parameterDocs(docstring: string): Map<string, string> {
  const docs = new Map<string, string>();
  let sectionIndent = Infinity;
  let entry: { name: string; indent: number } | undefined;
  for (const line of docstring.split('\n')) {
    const [text, indent] = [line.trim(), line.search(/\S/)];
    if (!text) continue;
    if (entry && indent > entry.indent) {
      docs.set(entry.name, `${docs.get(entry.name)} ${text}`.trim());
      continue;
    }
    if (SECTION.test(text)) sectionIndent = indent;
    else if (indent <= sectionIndent) sectionIndent = Infinity;
    const [, name, prose = ''] = (indent > sectionIndent ? GOOGLE_ENTRY : SPHINX_ENTRY).exec(text) ?? [];
    entry = name === undefined ? undefined : { name, indent };
    if (name) docs.set(name, prose.trim());
  }
  return docs;
}
