// A schema that a JVM server keeps as a file among its resources.
import { posix } from 'node:path';
import type { Call } from '../../evaluate/machine.js';
import { textOf } from '../../evaluate/options.js';
import type { CallModel } from '../../evaluate/semantics.js';
import { constant, type Value } from '../../evaluate/values.js';

const OPENS = /^(getResource(AsStream)?|ClassPathResource)$/;
/** A stream, a reader and its bytes are all held as the text. */
const READS =
  /^(readAllBytes|readText|readBytes|decodeToString|bufferedReader|reader|getInputStream|getContentAsString)$/;
const WRAPS = /^(String|InputStreamReader|requireNonNull|requireNotNull|copyToString)$/;

function resource(path: string, { scope: { unit } }: Call): Value | undefined {
  const { tree, source } = unit;
  const file = tree
    .foldersAbove(source.file)
    .map((folder) => tree.read(posix.join(folder, 'src/main/resources', posix.join('/', path))))
    .find(Boolean);
  return file && constant(file.text, { source: file, start: 0, end: file.text.length });
}

export const classpath: CallModel = (call) => {
  const { callee, name, args, receiver } = call;
  if (callee.kind !== 'unknown') return undefined;
  const subject = READS.test(name) ? receiver : WRAPS.test(name) || OPENS.test(name) ? args[0] : undefined;
  const text = textOf(subject);
  return text === undefined ? undefined : OPENS.test(name) ? resource(text, call) : subject;
};
