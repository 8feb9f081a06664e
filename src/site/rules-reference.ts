import { createHash } from 'node:crypto';
import { extname } from 'node:path';
import type { Root, RootContent } from 'mdast';
import type { Plugin } from 'unified';
import { stringify } from 'yaml';
import { importNatively } from '../../plugins/native-import.cjs';
import type { RuleDefinition, RuleExample } from '../rules/definition.js';

/** Longer than any fence that an example holds. */
const FENCE = '`'.repeat(6);

function fenced(title: string, text: string): string {
  return `${FENCE}${extname(title).slice(1) || 'text'} title="${title}"\n${text.trimEnd()}\n${FENCE}`;
}

function exampleBlocks({ title, files, config, live, messages }: RuleExample): string[] {
  return [
    `**${messages.length > 0 ? 'Reported' : 'Accepted'}${live ? ' in a live run' : ''}:** ${title}`,
    ...(config ? [fenced('packdocs.config.yaml', stringify(config))] : []),
    ...Object.entries(files).map(([file, text]) => fenced(file, text)),
    ...(messages.length > 0 ? [fenced(messages.length > 1 ? 'Findings' : 'Finding', messages.join('\n'))] : []),
  ];
}

function ruleBlocks({ id, severity, summary, explanation, examples }: RuleDefinition): string[] {
  const details = ['<details>', '<summary>Examples</summary>', ...examples.flatMap(exampleBlocks), '</details>'];
  return [`## ${id}`, `${summary} Default: **${severity}**.`, explanation, ...(examples.length > 0 ? details : [])];
}

function referenceOf(rules: readonly RuleDefinition[]): string {
  const rows = rules.map(({ id, severity, summary }) => `| [${id}](#${id}) | ${severity} | ${summary} |`);
  const overview = ['| Rule | Default | Meaning |', '| --- | --- | --- |', ...rows].join('\n');
  return [overview, ...rules.flatMap(ruleBlocks)].join('\n\n');
}

function isMarker(node: RootContent): boolean {
  const { type, name } = node as { type: string; name?: string };
  return type === 'leafDirective' && name === 'rules';
}

/** A remark plugin that replaces `::rules` in the manual with what each rule says of itself. */
export async function rulesReference(): Promise<[Plugin<[], Root>, { digest: string }]> {
  const compiled = new URL('../../dist/src/rules/index.js', import.meta.url).href;
  const { RULES } = await importNatively<{ RULES: RuleDefinition[] }>(compiled);
  const reference = referenceOf(RULES);
  const plugin: Plugin<[], Root> = function () {
    return (tree) => {
      tree.children = tree.children.flatMap((node) =>
        isMarker(node) ? (this.parse(reference) as Root).children : node,
      );
    };
  };
  // The docs plugin compiles its pages anew when its options change, so a changed rule gets past the build cache.
  return [plugin, { digest: createHash('sha256').update(reference).digest('hex') }];
}
