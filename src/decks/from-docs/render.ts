import type { Nodes, Paragraph, Table } from 'mdast';
import { escapeHtml } from '../shell.js';

const TAGS: Partial<Record<Nodes['type'], string>> = {
  paragraph: 'p',
  blockquote: 'blockquote',
  strong: 'strong',
  emphasis: 'em',
  delete: 'del',
};

const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+|(?<=[。！？])/;
const ADMONITION_MARK = /^:{3,}.*$|^\[!\w+\]/gm;

function renderText(text: string): string {
  return escapeHtml(text.replace(ADMONITION_MARK, '').replace(/\s+/g, ' ')).replace(
    /:pack\[([^\]]+)\]/g,
    '<code>$1</code>',
  );
}

function renderTable({ children: [head, ...rows] }: Table): string {
  const cells = (row: Table['children'][number], tag: string): string =>
    `<tr>${row.children.map((cell) => `<${tag}>${render(cell)}</${tag}>`).join('')}</tr>\n`;
  return `<table><thead>${cells(head!, 'th')}</thead><tbody>${rows.map((row) => cells(row, 'td')).join('')}</tbody></table>`;
}

/** Markdown as HTML that can load nothing and run nothing: a link keeps its words, and images and raw HTML go. */
export function render(node: Nodes): string {
  if (node.type === 'text') return renderText(node.value);
  if (node.type === 'inlineCode') return `<code>${escapeHtml(node.value)}</code>`;
  if (node.type === 'code') return `<pre><code>${escapeHtml(node.value)}</code></pre>`;
  if (node.type === 'break' || node.type === 'html') return ' ';
  if (node.type === 'table') return renderTable(node);
  if (!('children' in node)) return '';
  const content = node.children.map(render).join('');
  if (node.type === 'list')
    return node.ordered ? `<ol start="${node.start ?? 1}">${content}</ol>` : `<ul>${content}</ul>`;
  if (node.type === 'listItem') return `<li>${content}</li>\n`;
  const tag = TAGS[node.type];
  return tag ? `<${tag}>${content}</${tag}>` : content;
}

/** The HTML of each sentence. One that holds a live count is left out: only the site's build knows the number. */
export function sentencesOf({ children }: Paragraph): string[] {
  const sentences = [''];
  for (const child of children) {
    const parts = child.type === 'text' ? renderText(child.value).split(SENTENCE_END) : [render(child)];
    sentences.push(sentences.pop() + parts[0]!, ...parts.slice(1));
  }
  return sentences.map((sentence) => sentence.trim()).filter((sentence) => sentence !== '' && !hasLiveCount(sentence));
}

export function hasLiveCount(html: string): boolean {
  return html.replace(/<code>[^<]*<\/code>/g, '').includes(':count[');
}
