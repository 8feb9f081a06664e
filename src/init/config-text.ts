import { stringify } from 'yaml';
import type { DetectedConfig } from '../check/detect/index.js';
import { isCodeConfig } from '../config/load.js';

function section(comment: string, key: string, value: string | string[] | undefined, example: string): string {
  const isSet = value !== undefined && value.length > 0;
  return `# ${comment}\n${isSet ? stringify({ [key]: value }, { singleQuote: true }) : `# ${key}: ${example}\n`}`;
}

/** A short config with a comment on each key. What was not found is shown commented out. */
function yamlText({ source, docs, history, cookbook }: DetectedConfig, hasSite: boolean): string {
  return [
    'version: 1\n',
    section('Where the tools are registered. These files are read, never run.', 'source', source, ''),
    section('The docs to hold against them.', 'docs', docs, "[README.md, 'docs/**/*.md']"),
    section(
      'Pages about the past: counts, names and fields are not checked there.',
      'history',
      history,
      "['docs/adrs/**']",
    ),
    section(
      'Where each tool needs an entry, or "generated" when the site makes its page. Default: all of docs.',
      'reference',
      hasSite ? 'generated' : undefined,
      "['docs/reference/**']",
    ),
    section('A folder of recipes.', 'cookbook', cookbook, 'cookbook'),
    section('The server that recipes run on, with --live.', 'server', undefined, '{ command: [node, server.js] }'),
  ].join('\n');
}

/** Leaves out each server's pages, which are then detected on every run, so that a new one is not missed. */
function serversText({ servers }: DetectedConfig, hasSite: boolean): string {
  return [
    'version: 1\n',
    section('Pages about all the servers. Default: those that are found.', 'docs', undefined, '[README.md]'),
    ...(hasSite ? [section('The site makes the page of each tool.', 'reference', 'generated', '')] : []),
    `# Each takes any key of a one-server config, relative to its root. What it leaves out is detected there.\n${stringify({ servers }, { singleQuote: true })}`,
  ].join('\n');
}

/** The config in the language that the file's name asks for. */
export function configText(file: string, detected: DetectedConfig, hasSite: boolean): string {
  const json = JSON.stringify({ version: 1, ...detected, ...(hasSite && { reference: 'generated' }) }, null, 2);
  if (file.endsWith('.json')) return `${json}\n`;
  if (isCodeConfig(file)) return `export default ${json};\n`;
  return detected.servers ? serversText(detected, hasSite) : yamlText(detected, hasSite);
}
