import { remember } from '../../base/remember.js';
import { wordSet } from '../language/patterns.js';

/** Words that begin the names of many tools without being anyone's prefix. */
export const VERBS = wordSet(`
  add analyze append apply approve ask batch build call cancel check clear click close convert copy count create delete
  deploy describe disable download drop edit enable execute explain export extract fetch fill find format generate get
  import insert inspect install list load manage merge modify move navigate open parse patch post press publish push put query read
  remove rename render reply reset resolve restart retrieve run save scrape scroll search select send set show start stop
  submit sync take update upload upsert validate verify view wait write
`);

/** What follows the dot in a file name, a host name or a well-known call. */
export const SUFFIXES = wordSet(`
  ai app bak bat bin c cfg cjs co com conf cpp cs css csv db dev doc docx env exe gif git go gz h htm html ini internal io
  jar java jpeg jpg js json jsonc jsonl jsx local lock log md mdx mjs mod mov mp3 mp4 net org pdf pem php pid png pptx
  proto py rb rs service sh so sock sql sqlite srt svg tar test tf tgz tmp toml ts tsx txt wasm wav webm webp xlsx xml
  yaml yml zip
`);

/** A name that ends in one of these is far more often a setting or a field than a tool. */
export const SETTING_NOUNS = wordSet(`
  address api cli client config description dir directory enabled endpoint env folder home host id ids key keys level limit
  mcp mode modules name password path port prefix region root sdk secret server size timeout token type uid uri url user username version
`);

/** Words by which a writer shows that the reader is to put in a name. */
export const PLACEHOLDER_WORDS = wordSet(`
  another bar baz example foo my name packname sample some something toolname x xx xxx xyz your
`);

export const wordsOf = remember((name: string): readonly string[] =>
  name
    .split(/[._\s-]+|(?<=[a-z\d])(?=[A-Z])/)
    .filter(Boolean)
    .map((word) => word.toLowerCase()),
);

/** Whether a name is made of several words, so that it cannot be an everyday word. */
export function isCompound(name: string): boolean {
  return /[a-z\d](?:[._-]+[a-z\d]|[A-Z])/.test(name);
}
