import Link from '@docusaurus/Link';
import Layout from '@theme/Layout';
import type { ReactNode } from 'react';
import type { Neighbours, Section } from '../../../views/model.js';
import styles from './Frame.module.css';
import { SECTION_TITLES, useSectionUrl, useSiteData } from './site-data.js';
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
  return (
    <nav className={styles.sidebar} aria-label={SECTION_TITLES[section]}>
      <ul>
        {neighbours.links.map(({ label, to }) => (
          <li key={to}>
            <Link to={to} aria-current={label === title ? 'page' : undefined}>
              {label}
            </Link>
          </li>
        ))}
      </ul>
      <Link className={styles.all} to={useSectionUrl(section)}>
        {neighbours.total > neighbours.links.length ? `See all ${neighbours.total}` : 'Overview'}
      </Link>
    </nav>
  );
}

/** Says what the page was made from, and joins the generated pages on a site whose navbar does not. */
function Colophon(): ReactNode {
  const { sections, fingerprint, date } = useSiteData();
  return (
    <aside className={styles.colophon} aria-label="About this page">
      <span>
        Generated from catalog <code>{fingerprint}</code> on <time dateTime={date}>{date}</time>
      </span>
      <nav aria-label="Generated pages">
        {sections.map(({ id, to }) => (
          <Link key={id} to={to}>
            {SECTION_TITLES[id]}
          </Link>
        ))}
      </nav>
    </aside>
  );
}

export function Frame({ section, title, description, neighbours, children }: FrameProps): ReactNode {
  return (
    <Layout title={title} description={description || undefined}>
      <div className={neighbours ? `${styles.frame} ${styles.withSidebar}` : styles.frame}>
        {neighbours && <Sidebar section={section} title={title} neighbours={neighbours} />}
        <div className={styles.content}>
          <main>{children}</main>
          <Colophon />
        </div>
      </div>
    </Layout>
  );
}

interface HeaderProps {
  /** The section to lead back to. An index has none. */
  section?: Section;
  title: ReactNode;
  lead?: string;
  children?: ReactNode;
}

function BackLink({ section }: { section: Section }): ReactNode {
  return (
    <Link className={styles.back} to={useSectionUrl(section)}>
      {SECTION_TITLES[section]}
    </Link>
  );
}

export function Header({ section, title, lead, children }: HeaderProps): ReactNode {
  return (
    <header className={styles.header}>
      {section && <BackLink section={section} />}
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
