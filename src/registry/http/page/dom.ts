type Child = Node | string | false | undefined;

/** Strings become text nodes, so nothing from a pipeline or a pack is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child !== false && child !== undefined));
  return node;
}

export function byId(id: string): HTMLElement {
  return document.getElementById(id)!;
}

/** What is shown lives in the address, so a run can be reloaded or passed on. */
export function linkTo(pipeline: string, run?: string): string {
  return `#${new URLSearchParams({ pipeline, ...(run && { run }) })}`;
}

export function badge(status: string): HTMLElement {
  return element('span', { className: `badge ${status}` }, status);
}
