import { own, type Json } from '../../base/json.js';
import type { JsonSchema } from '../../catalog/model.js';
import type { Page } from '../docs/page.js';
import { sentencesOf } from '../docs/sentences.js';
import { keyWords } from '../docs/words.js';
import type { StoredPipeline } from './model.js';

/** On an input of a recipe whose example speaks of our own docs: what stands in for it in the project that is served. */
const KEYWORD = 'x-example-from';

const paragraphsOf = ({ passages }: Page): string[] =>
  passages.filter(({ kind }) => kind === 'paragraph').map(({ text }) => text);

/** From the page with the most prose, which is the likeliest to fill a deck. */
async function examplesIn(pages: readonly Page[]): Promise<Record<string, Json | undefined>> {
  const [page] = pages.toSorted((a, b) => paragraphsOf(b).length - paragraphsOf(a).length);
  if (!page) return {};
  const sentences = (await sentencesOf(paragraphsOf(page).slice(0, 10).join('\n\n'))).map(({ text }) => text);
  const sentence =
    sentences.find((text) => /^\p{L}[^<>[\]]*$/u.test(text) && keyWords(text).length > 2) ?? sentences[0];
  const subject = keyWords(page.title).length > 0 ? page.title : sentence;
  return { pages: [page.file], subject, sentence };
}

/** The starters, with examples that work in this project. */
export async function withExamplesFrom(pages: readonly Page[], starters: StoredPipeline[]): Promise<StoredPipeline[]> {
  const examples = await examplesIn(pages);
  const adapt = ({ [KEYWORD]: source, ...schema }: JsonSchema): JsonSchema => {
    const example = own(examples, String(source));
    return example === undefined ? schema : { ...schema, example };
  };
  return starters.map(({ inputs = {}, ...starter }) => ({
    ...starter,
    inputs: Object.fromEntries(Object.entries(inputs).map(([name, schema]) => [name, adapt(schema)])),
  }));
}
