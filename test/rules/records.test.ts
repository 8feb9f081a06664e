import { expect, test } from 'vitest';
import { createProject } from '../support/project.js';
import { outcomeOf } from './outcome.js';

const RULES = ['unknown-record', 'duplicate-record'];
const records = ['^SRC-\\d+$', 'WF-CLM-[a-z-]+'];

const root = createProject({
  'docs/claims.md': `---
sources: [SRC-1, SRC-7]
---

## 1. \`WF-CLM-cli-delivery\`: from SRC-2 and SRC-8

SRC-1, (SRC-2) and **SRC-3**; but not SRC-12, and MY-SRC-9 or SRC-9b is another thing.

| Claim | Rests on |
|---|---|
| WF-CLM-slow | SRC-9 |
| **SRC-2** | Again |
`,
  'docs/sources.md': `# Sources

| Id | Source |
|---|---|
| SRC-1 | The kiln log, behind WF-CLM-cli-delivery. |

<table><tr><th>Id</th></tr><tr><td>SRC-2</td></tr></table>

## The glaze notes (SRC-3)
`,
});

const UNKNOWN = [
  'docs/claims.md:2:18 error SRC-7',
  'docs/claims.md:5:45 error SRC-8',
  'docs/claims.md:7:39 error SRC-12',
  'docs/claims.md:11:17 error SRC-9',
];

test('ids are declared by headings and first cells, and cited anywhere', async () => {
  const { findings } = await outcomeOf(RULES, root, { records });
  expect(findings).toEqual([...UNKNOWN, 'docs/sources.md:7:36 error SRC-2']);
});

test('a check of one file resolves against all the docs, and reports on that file alone', async () => {
  const { findings } = await outcomeOf(RULES, root, { records, files: ['docs/claims.md'] });
  expect(findings).toEqual([...UNKNOWN, 'docs/claims.md:12:5 error SRC-2']);
});

test('a prefix and a star match any id with that prefix', async () => {
  const { findings } = await outcomeOf(['unknown-record'], root, { records: ['SRC-*'] });
  expect(findings).toEqual([...UNKNOWN.slice(0, 3), 'docs/claims.md:7:63 error SRC-9b', UNKNOWN[3]]);
});

test('without `records` there are none', async () => {
  expect(await outcomeOf(RULES, root)).toMatchObject({ findings: [], verified: 0 });
});
