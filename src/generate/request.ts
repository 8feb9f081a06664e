import { PackdocsError } from '../base/errors.js';
import { didYouMean } from '../base/nearest.js';

/** The region asks for something that does not exist, or is not written as one. */
export class RegionFault extends PackdocsError {}

/** What the region asks for is not known, so it can be neither written nor checked. */
export class NotKnown extends Error {}

/** What an opening marker says, as in `inputs kiln.fire` or `tools group=prefix`. */
export interface Request {
  kind: string;
  /** The word after the kind; empty where there is none. */
  subject: string;
  options: Partial<Record<string, string>>;
}

export function oneOf<Choice extends string>(value: string, choices: readonly Choice[], what: string): Choice {
  const choice = choices.find((known) => known === value.toLowerCase());
  if (choice !== undefined) return choice;
  throw new RegionFault(`"${value}" is no ${what}.${didYouMean(value, choices)} Known: ${choices.join(', ')}.`);
}

const WORD = /(?:([\w-]+) ?= ?)?(?:"([^"]*)"|'([^']*)'|((?:, |\S)+))/g;

export function parseRequest(written: string): Request {
  const words = Array.from(written.matchAll(WORD), ([, key, double, single, bare]) => ({
    key: key?.toLowerCase(),
    value: double ?? single ?? bare!,
  }));
  const [kind = '', ...subject] = words.filter(({ key }) => !key).map(({ value }) => value);
  const options = words.flatMap(({ key, value }) => (key ? [[key, value] as const] : []));
  return { kind, subject: subject.join(' '), options: Object.fromEntries(options) };
}
