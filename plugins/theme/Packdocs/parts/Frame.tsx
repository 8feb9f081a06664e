import Link from '@docusaurus/Link';
import Layout from '@theme/Layout';
import type { ReactNode } from 'react';
import type { Neighbours, Section } from '../../../views/model.js';
import { EditionBar, StaleNotice } from './EditionBar.js';
import styles from './Frame.module.css';
import { useEdition, useSection, useSiteData } from './site-data.js';
import { RegistryText } from './Text.js';
import './tokens.css';

interface FrameProps {
  section: Section;
  title: string;
  description: string;
  neighbours?: Neighbours;
  children: ReactNode;
}

function Sidebar({
  section,
  title,
  neighbours,
}: Pick<Required<FrameProps>, 'section' | 'title' | 'neighbours'>): ReactNode {
  const index = useSection(section);
  return (
    <nav className={styles.sidebar} aria-label={index.title}>
      <ul>
        {neighbours.links.map(({ label, to }) => (
          <li key={to}>
            <Link to={to} aria-current={label === title ? 'page' : undefined}>
              {label}
            </Link>
          </li>
        ))}
      </ul>
      <Link className={styles.all} to={index.to}>
        {neighbours.total > neighbours.links.length ? `See all ${neighbours.total}` : 'Overview'}
      </Link>
    </nav>
  );
}

/** Says what the page was made from, and joins the generated pages on a site whose navbar does not. */
function Colophon(): ReactNode {
  const { date } = useSiteData();
  const { sections, fingerprint } = useEdition();
  const links = new Set([...sections, useSection('health')]);
  return (
    <aside className={styles.colophon} aria-label="About this page">
      <span>
        Generated from catalog <code>{fingerprint}</code> on <time dateTime={date}>{date}</time>
      </span>
      <nav aria-label="Generated pages">
        {[...links].map(({ id, title, to }) => (
          <Link key={id} to={to}>
            {title}
          </Link>
        ))}
      </nav>
    </aside>
  );
}

export function Frame({ section, title, description, neighbours, children }: FrameProps): ReactNode {
  const { server, version } = useEdition();
  return (
    <Layout title={[title, server, version].filter(Boolean).join(' · ')} description={description || undefined}>
      <div className={neighbours ? `${styles.frame} ${styles.withSidebar}` : styles.frame}>
        {neighbours && <Sidebar section={section} title={title} neighbours={neighbours} />}
        <div className={styles.content}>
          <EditionBar section={section} />
          <StaleNotice />
          <main>{children}</main>
          <Colophon />
        </div>
      </div>
    </Layout>
  );
}

interface HeaderProps {
  title: ReactNode;
  lead?: string;
  children?: ReactNode;
}

export function Header({ title, lead, children }: HeaderProps): ReactNode {
  return (
    <header className={styles.header}>
      <h1>{title}</h1>
      {lead && (
        <p className={styles.lead}>
          <RegistryText text={lead} />
        </p>
      )}
      {children && <div className={styles.meta}>{children}</div>}
    </header>
  );
}
