import type { InlineCode, Link, Paragraph, Table, Text } from 'mdast';
import { didYouMean } from '../../src/base/nearest.js';
import type { Pack } from '../../src/catalog/model.js';
import { fieldTable } from '../../src/generate/field-table.js';
import { linkedCode } from '../../src/generate/nodes.js';
import type { LiveValues } from './live-values.js';

export const INLINE_NAMES = ['count', 'pack', 'pipeline'];
export const BLOCK_NAMES = ['inputs', 'outputs'];

/** The forms as plain text, where no parser has made nodes of them. Each captures the name, then the label. */
export const INLINE_DIRECTIVE = new RegExp(String.raw`(?<![:\\]):(${INLINE_NAMES.join('|')})\[([^[\]\n]+)\]`, 'g');
export const BLOCK_DIRECTIVE = new RegExp(String.raw`^::(${BLOCK_NAMES.join('|')})\[([^[\]\n]+)\]$`);
const CODE_SPAN_OR_DIRECTIVE = new RegExp(`\`[^\`\\n]*\`|${INLINE_DIRECTIVE.source}`, 'g');

export interface Directive {
  name: string;
  label: string;
}

/** The directive names something that the catalog lacks. */
export class DirectiveFault extends Error {}

function refuse({ name, label }: Directive, reason: string): never {
  throw new DirectiveFault(`${BLOCK_NAMES.includes(name) ? '::' : ':'}${name}[${label}] ${reason}`);
}

function packOf(directive: Directive, { catalog: { packs } }: LiveValues): Pack {
  const pack = packs.find(({ name }) => name === directive.label);
  if (pack) return pack;
  const names = packs.map(({ name }) => name);
  return refuse(directive, `names no pack.${didYouMean(directive.label, names)}`);
}

export function expandInline(directive: Directive, values: LiveValues): Text | InlineCode | Link {
  const { name, label } = directive;
  if (name === 'pack') return linkedCode(packOf(directive, values).name, values.packUrl?.(label));
  if (name === 'pipeline') {
    const ids = values.catalog.pipelines.map(({ id }) => id);
    if (!ids.includes(label)) refuse(directive, `names no pipeline.${didYouMean(label, ids)}`);
    return linkedCode(label, values.pipelineUrl?.(label));
  }
  const count = values.counts.get(label);
  if (count === undefined) refuse(directive, `counts nothing known. Known: ${[...values.counts.keys()].join(', ')}.`);
  return { type: 'text', value: String(count) };
}

export function expandBlock(directive: Directive, values: LiveValues): Table | Paragraph {
  const servers = values.catalog.packs.flatMap(({ name, server }) => (name === directive.label && server) || []);
  if (servers.length > 1) {
    refuse(directive, `could be that of ${servers.join(' or ')}. List the page under one server's "docs".`);
  }
  return fieldTable(packOf(directive, values), directive.name === 'inputs' ? 'input' : 'output');
}

export function hasInlineDirective(text: string): boolean {
  return text.search(INLINE_DIRECTIVE) >= 0;
}

/** Fills in the directives of a plain string, outside its code spans. One with a fault stays as written. */
export function fillText(text: string, values: LiveValues, onFault?: (reason: string) => void): string {
  return text.replace(CODE_SPAN_OR_DIRECTIVE, (written, name: string | undefined, label: string) => {
    if (name === undefined) return written;
    try {
      const node = expandInline({ name, label }, values);
      return node.type === 'text' ? node.value : label;
    } catch (error) {
      if (!(error instanceof DirectiveFault)) throw error;
      onFault?.(error.message);
      return written;
    }
  });
}
