import Link from '@docusaurus/Link';
import Heading from '@theme/Heading';
import MDXContent from '@theme/MDXContent';
import type { ComponentType, ReactNode } from 'react';
import type { PageLink } from '../../../views/model.js';
import styles from './Section.module.css';

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className={styles.section}>
      <Heading as="h2" id={title.toLowerCase().replace(/[^\p{L}\p{N}_]+/gu, '-')}>
        {title}
      </Heading>
      {children}
    </section>
  );
}

export function LinkSection({ title, links }: { title: string; links: PageLink[] }): ReactNode {
  if (links.length === 0) return null;
  return (
    <Section title={title}>
      <ul className={styles.links}>
        {links.map(({ label, to }) => (
          <li key={to}>
            <Link to={to}>{label}</Link>
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** The maintainers' own notes, compiled like any page of their docs. */
export function NotesSection({ Notes }: { Notes?: ComponentType }): ReactNode {
  if (!Notes) return null;
  return (
    <Section title="Notes">
      <div className="markdown">
        <MDXContent>
          <Notes />
        </MDXContent>
      </div>
    </Section>
  );
}

/** A list of rows with a name on the left and the rest on the right, which stack on a phone. */
export function Rows({ children }: { children: ReactNode }): ReactNode {
  return <ul className={styles.rows}>{children}</ul>;
}

export function Row({ head, children }: { head: ReactNode; children: ReactNode }): ReactNode {
  return (
    <li>
      <div>{head}</div>
      <div>{children}</div>
    </li>
  );
}
