import Link from '@docusaurus/Link';
import type { ReactNode } from 'react';
import type { EditionData, Section, SectionLink } from '../../../views/model.js';
import styles from './EditionBar.module.css';
import { useEdition, useSiteData } from './site-data.js';

interface LinksProps {
  label: string;
  sections: SectionLink[];
  current?: Section;
}

export function SectionLinks({ label, sections, current }: LinksProps): ReactNode {
  return (
    <nav className={styles.links} aria-label={label}>
      {sections.map(({ id, title, to, count }) => (
        <Link key={id} to={to} aria-current={id === current || undefined}>
          {title}
          {count !== undefined && <small> {count}</small>}
        </Link>
      ))}
    </nav>
  );
}

/** Each version leads to the same server and section, as far as it has them. */
function Versions({ section }: { section: Section }): ReactNode {
  const { editions } = useSiteData();
  const here = useEdition();
  const versions = [...new Set(editions.map(({ version }) => version))];
  if (versions.length === 1) return null;
  const addressIn = (candidates: EditionData[]): string => {
    const { sections } = candidates.find(({ server }) => server === here.server) ?? candidates[0]!;
    return (sections.find(({ id }) => id === section) ?? sections[0]!).to;
  };
  return (
    <nav className={styles.links} aria-label="Versions">
      <span>Version</span>
      {versions.map((version) => (
        <Link
          key={version ?? ''}
          to={addressIn(editions.filter((edition) => edition.version === version))}
          aria-current={version === here.version || undefined}
        >
          {version ?? 'Current'}
        </Link>
      ))}
    </nav>
  );
}

/** Says which server and version a page is about, and leads to their other pages, which a navbar may not know. */
export function EditionBar({ section }: { section: Section }): ReactNode {
  const { editions } = useSiteData();
  const { server, version, sections } = useEdition();
  const leadsElsewhere = server !== undefined || sections.length > 1 || editions.some((other) => other.version);
  if (section === 'health' || !leadsElsewhere) return null;
  const overview = editions.find((edition) => edition.version === version)!.sections[0]!;
  return (
    <div className={styles.bar}>
      {server !== undefined && (
        <span className={styles.trail}>
          <Link to={overview.to}>{overview.title}</Link> / <b>{server}</b>
        </span>
      )}
      <SectionLinks label="Sections" sections={sections} current={section} />
      <Versions section={section} />
    </div>
  );
}

/** Under the dev server, says why the page may not show the project as it is now. */
export function StaleNotice(): ReactNode {
  const { stale } = useSiteData();
  if (!stale) return null;
  return (
    <p className={styles.stale} role="alert">
      <b>Stale.</b> {stale}
    </p>
  );
}
