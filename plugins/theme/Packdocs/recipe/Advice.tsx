import Link from '@docusaurus/Link';
import CodeBlock from '@theme/CodeBlock';
import { createElement, Fragment, type ReactNode } from 'react';
import type { Prose } from '../../../views/model.js';
import styles from './recipe.module.css';

function render(node: Prose): ReactNode {
  if (typeof node === 'string') return node;
  const { tag, href, language, start } = node;
  const children = node.children.map(render);
  if (tag === 'pre') return <CodeBlock language={language}>{children.join('')}</CodeBlock>;
  if (tag === 'a') return createElement(Link, { to: href }, ...children);
  return createElement(tag, { start }, ...children);
}

export function Advice({ prose }: { prose: Prose[] }): ReactNode {
  return <div className={`markdown ${styles.advice}`}>{createElement(Fragment, null, ...prose.map(render))}</div>;
}
