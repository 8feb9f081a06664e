export type Child = Node | string | false | undefined;

const present = (children: Child[]): (Node | string)[] =>
  children.filter((child) => child !== false && child !== undefined);

/** Strings become text nodes, so nothing from a pipeline or a pack is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...present(children));
  return node;
}

export function fill(parent: HTMLElement, ...children: Child[]): void {
  parent.replaceChildren(...present(children));
}

export function byId(id: string): HTMLElement {
  return document.getElementById(id)!;
}

/** Gives the function that shows items. It redraws only those that changed, so what is open or focused stays so. */
export function liveList<Item>(parent: HTMLElement, draw: (item: Item) => HTMLElement): (items: Item[]) => void {
  let drawn = new Map<string, HTMLElement>();
  return (items) => {
    const before = drawn;
    drawn = new Map();
    for (const item of items) {
      const key = JSON.stringify(item);
      drawn.set(key, before.get(key) ?? draw(item));
    }
    for (const [key, node] of before) if (!drawn.has(key)) node.remove();
    for (const [index, node] of [...drawn.values()].entries()) {
      if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
    }
  };
}

/** What is shown lives in the address, so a run can be reloaded or passed on. */
export function linkTo(pipeline: string, run?: string): string {
  return `#${new URLSearchParams({ pipeline, ...(run && { run }) })}`;
}

export const ALL_RUNS = '#runs';

export const code = (text: string): HTMLElement => element('code', {}, text);

export const muted = (...children: Child[]): HTMLElement => element('p', { className: 'muted' }, ...children);

export const badge = (tone: string, text = tone): HTMLElement => element('span', { className: `badge ${tone}` }, text);

export function timeOf(dateTime: string, timeZone?: string): HTMLElement {
  const text = new Date(dateTime).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium', timeZone });
  return element('time', { dateTime, title: dateTime }, text);
}

const LONGEST_SHOWN = 20_000;

export function jsonBlock(title: string, value: unknown, open = false): HTMLElement | undefined {
  if (value === undefined) return undefined;
  const json = JSON.stringify(value, null, 2);
  const text = json.length > LONGEST_SHOWN ? `${json.slice(0, LONGEST_SHOWN)}\n… (the API gives all of it)` : json;
  return element('details', { open }, element('summary', {}, title), element('pre', { tabIndex: 0 }, text));
}
