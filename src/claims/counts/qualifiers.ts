import { hasLetter } from '../language/letters.js';
import { wordSet } from '../language/patterns.js';

/** Words that praise or describe all of them, and pick out none. */
const DECORATIVE = wordSet(`
  agent ai all and api available built-in builtin bundled capability catalog complete comprehensive count curated
  dedicated different distinct documented exposed feature features first-party focused full granular handy in-tree
  included individual its list mcp native number numbered of official our overview pack powerful pre-built prebuilt
  production-ready ready-made ready-to-use reference registered registry robust schema-validated separate server set
  shipped simple small specialised specialized structured summary supported the tool total typed unique useful
  well-documented 可用 可用的 支持的 全部 所有 强大的
`);

/** With one of these between them, the number does not count the noun. */
const BREAKS_PHRASE = wordSet(`
  a an and are as at by dozen for from hundred if in is list million of on or per such that the these those thousand to
  use was when which with your
`);

/** So does another plural: "30 seconds reload tools". With a capital it is a name, such as Kubernetes. */
const PLURAL = /^[a-z]+[^su]s$/;

export function restrictingWords(words: string[]): string[] {
  return words
    .map((word) => word.replace(/^["'`]+|["'`:]+$|'s$/g, '').toLowerCase())
    .filter((word) => hasLetter(word) && !DECORATIVE.has(word));
}

/** The words that restrict a noun; undefined where they show that the number counts something else. */
export function qualifiersIn(adjectives: string): string[] | undefined {
  const words = adjectives.split(/[\s,]+/).filter(Boolean);
  const isBroken = words.some((word) => BREAKS_PHRASE.has(word.toLowerCase()) || PLURAL.test(word));
  return isBroken ? undefined : restrictingWords(words);
}
