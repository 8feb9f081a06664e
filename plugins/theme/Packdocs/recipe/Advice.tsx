import Link from '@docusaurus/Link';
import CodeBlock from '@theme/CodeBlock';
import { createElement, Fragment, type ReactNode } from 'react';
import type { Prose } from '../../../views/recipe-model.js';
import styles from './recipe.module.css';

function render(node: Prose): ReactNode {
  if (typeof node === 'string') return node;
  const { tag, id, href, language, start, checked } = node;
  const children = node.children.map(render);
  if (tag === 'pre') return <CodeBlock language={language}>{children.join('')}</CodeBlock>;
  // A footnote's anchor is not known to the check of links that `Link` reports to.
  if (tag === 'a' && !href?.startsWith('#')) return createElement(Link, { to: href }, ...children);
  if (checked === undefined) return createElement(tag, { id, href, start }, ...children);
  return (
    <li className={styles.task}>
      <input type="checkbox" checked={checked} aria-label={checked ? 'Done' : 'To do'} disabled />
      {createElement('div', null, ...children)}
    </li>
  );
}

export function Advice({ prose }: { prose: Prose[] }): ReactNode {
  return <div className={`markdown ${styles.advice}`}>{createElement(Fragment, null, ...prose.map(render))}</div>;
}
