import type { Catalog } from '../catalog/model.js';
import { isAbsentOnPurpose, speaksOfThePast } from '../claims/language/cues.js';
import { NameIndex } from '../claims/names/name-index.js';
import { isCompound } from '../claims/names/words.js';
import { createPage, createReadContext, type Page } from '../claims/page.js';
import type { Finding } from '../verdicts/model.js';
import type { Project } from './project.js';

function* deadNamesOn({ spots }: Page, today: NameIndex): Iterable<Finding> {
  for (const { passage, mentions } of spots) {
    for (const mention of mentions) {
      const { text, start, end, resolution } = mention;
      if (!resolution || resolution.spelling === 'shorthand' || !isCompound(text) || today.resolve(text)) continue;
      const isWildcard = passage.text[end] === '*';
      if (isWildcard || isAbsentOnPurpose(passage, mention) || speaksOfThePast(passage.text, mention)) continue;
      const { name, kind } = resolution.subject;
      const message = `There is no ${kind} "${name}" any more.`;
      yield {
        rule: 'unknown-name',
        severity: 'warning',
        ...passage.token(start, end).span,
        subject: name,
        token: text,
        message,
      };
    }
  }
}

/**
 * Where the docs use a name that only the old catalog has. A check knows a false name in prose by its shape, which
 * the last pack of a family takes with it; the old catalog knows the name for certain.
 */
export function findDeadNames({ config, truth, opened }: Project, old: Catalog): Finding[] {
  const [context, today] = [createReadContext(config, old), new NameIndex(truth.catalog)];
  return opened.docs.flatMap((doc) => [...deadNamesOn(createPage(doc, context), today)]);
}
