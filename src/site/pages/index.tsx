import Link from '@docusaurus/Link';
import useDocusaurusContext from '@docusaurus/useDocusaurusContext';
import { usePluginData } from '@docusaurus/useGlobalData';
import Layout from '@theme/Layout';
import type { ReactNode } from 'react';
import type { Section, SiteData } from '../../../plugins/views/model.js';
import styles from './index.module.css';

/** The shape of a finding, on an invented project. */
function ExampleFinding(): ReactNode {
  return (
    <figure className={styles.terminal} aria-label="An example of a finding">
      <figcaption>$ npx packdocs check</figcaption>
      <pre tabIndex={0}>
        <b>docs/kiln.md:9:4</b>
        {'  '}
        <em>error</em>
        {'  unknown-input\n  kiln.fire has no input "temp".\n  Its inputs: heat (required), minutes.\n'}
        <i>{'  9 │ '}</i>
        {'| `temp` | number | yes |\n'}
        <i>{'    │ '}</i>
        <em>{'   ────\n'}</em>
        <i>{'  defined at packs/kiln.go:12'}</i>
      </pre>
    </figure>
  );
}

function pillarsOf({ sections, summary, ranLive }: SiteData): {
  title: string;
  text: string;
  figure: number | undefined;
  caption: string;
  section: Section;
}[] {
  return [
    {
      title: 'Derived from source',
      text: 'Counts and schemas come from your Go, TypeScript or Python, or from a live MCP server. Nobody types them.',
      figure: sections.find(({ id }) => id === 'packs')?.count,
      caption: 'packs, each with a generated page',
      section: 'packs',
    },
    {
      title: 'Proven live',
      text: 'A recipe is one Markdown file. The build runs it against the real server and prints what came back.',
      figure: ranLive,
      caption: 'recipes ran live in this build',
      section: 'cookbook',
    },
    {
      title: 'Gated on drift',
      text: 'Each name, field and count in your prose is verified, drifted or unchecked. Drift stops the build, at its line.',
      figure: summary.verified,
      caption: `claims verified here, ${summary.unchecked} unchecked`,
      section: 'health',
    },
  ];
}

function Pillars(): ReactNode {
  // The dev server has no data while the check cannot be done.
  const data = usePluginData('packdocs') as SiteData | undefined;
  if (!data) return null;
  return (
    <div className={styles.pillars}>
      {pillarsOf(data).map(({ title, text, figure, caption, section }) => (
        <section key={title}>
          <h2>{title}</h2>
          <p>{text}</p>
          <Link to={data.sections.find(({ id }) => id === section)?.to}>
            <b>{figure}</b> {caption}
          </Link>
        </section>
      ))}
    </div>
  );
}

export default function Home(): ReactNode {
  const { tagline } = useDocusaurusContext().siteConfig;
  return (
    <Layout description={tagline}>
      <main className={styles.home}>
        <div className={styles.hero}>
          <header>
            <h1>
              Docs for agent tools that <em>stay true.</em>
            </h1>
            <p>
              packdocs reads the source of your MCP tools, holds your docs against it, runs your recipes for real, and
              fails the build when they disagree.
            </p>
            <div className={styles.actions}>
              <Link className={styles.primary} to="/docs/getting-started">
                Get started
              </Link>
              <Link to="/cookbook">Browse the cookbook</Link>
            </div>
          </header>
          <ExampleFinding />
        </div>
        <Pillars />
      </main>
    </Layout>
  );
}
