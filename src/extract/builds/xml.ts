import type * as HtmlParser from 'htmlparser2';
import { requireLazily } from '../../base/require-lazily.js';

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  text: string;
  children: XmlElement[];
}

/** The outermost element of a document. What is left open is closed at the end. */
export function parseXml(xml: string): XmlElement {
  const { Parser } = requireLazily<typeof HtmlParser>('htmlparser2');
  const element = (name = '', attributes = {}): XmlElement => ({ name, attributes, text: '', children: [] });
  const open = [element()];
  const [document] = open;
  new Parser(
    {
      onopentag(name, attributes) {
        const child = element(name, attributes);
        open.at(-1)!.children.push(child);
        open.push(child);
      },
      ontext: (text) => void (open.at(-1)!.text += text),
      onclosetag: () => void (open.length > 1 && open.pop()),
    },
    { xmlMode: true },
  ).end(xml);
  return document!.children[0] ?? element();
}

/** The elements that a path such as `dependencies/dependency` leads to. */
export const elementsAt = (from: XmlElement, path: string): XmlElement[] =>
  path
    .split('/')
    .reduce((found, step) => found.flatMap(({ children }) => children.filter(({ name }) => name === step)), [from]);

/** The text of the first of these. One that refers to a property of the build is not known. */
export function plainTextOf([first]: XmlElement[]): string | undefined {
  const text = first?.text.trim();
  return text && !/\$[({]/.test(text) ? text : undefined;
}
