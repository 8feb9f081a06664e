import Link from '@docusaurus/Link';
import type { ReactNode } from 'react';
import { plural } from '../../../src/base/words.js';
import type { RecipeView } from '../../views/recipe-model.js';
import { Frame, Header } from './parts/Frame.js';
import { Section } from './parts/Section.js';
import { useEdition, useSection, useSiteData } from './parts/site-data.js';
import { Snippet } from './parts/Snippet.js';
import { StepList, Steps } from './parts/Steps.js';
import { Hint, Name, Status } from './parts/Text.js';
import { Advice } from './recipe/Advice.js';
import styles from './recipe/recipe.module.css';
import { Usage } from './recipe/Usage.js';

function Proof({ status, reason, tags, recordedOn }: RecipeView): ReactNode {
  const { date } = useSiteData();
  const { fingerprint } = useEdition();
  const gallery = useSection('cookbook').to;
  const day = recordedOn ?? date;
  return (
    <>
      <Status status={status} />
      <span>
        {recordedOn ? 'from a recording of' : 'on'} <time dateTime={day}>{day}</time>, against catalog{' '}
        <Name label={fingerprint} />
      </span>
      {tags.map((tag) => (
        <Link key={tag} className={styles.tag} to={`${gallery}?${new URLSearchParams({ tag })}`}>
          #{tag}
        </Link>
      ))}
      {reason && <span className={styles.reason}>{reason}</span>}
    </>
  );
}

/** What only prepares the ground is folded away, unless it is where the run failed. */
function Setup({ files, setup }: RecipeView): ReactNode {
  const entries = Object.entries(files);
  const parts = [
    entries.length > 0 && plural(entries.length, 'file'),
    setup.length > 0 && plural(setup.length, 'step'),
  ];
  if (!parts.some(Boolean)) return null;
  return (
    <details className={styles.setup} open={setup.some(({ run }) => run?.status === 'failed')}>
      <summary>Set up first: {parts.filter(Boolean).join(' and ')}</summary>
      {entries.map(([path, text]) => (
        <Snippet key={path} title={path} code={text} copyAs={`the file ${path}`} />
      ))}
      <StepList steps={setup} />
    </details>
  );
}

export default function RecipePage({ view }: { view: RecipeView }): ReactNode {
  const hasRun = view.steps.some(({ run }) => run);
  const origin = view.recordedOn
    ? `Recorded on ${view.recordedOn}, with the example inputs. This build did not reach the server, and held the recipe against that recording.`
    : 'Recorded when this site was built, with the example inputs.';
  return (
    <Frame section="cookbook" title={view.title} description={view.description}>
      <Header title={view.title} lead={view.description}>
        <Proof {...view} />
      </Header>
      <Usage key={view.source.label} view={view} />
      <Section title={hasRun ? 'What happened when it ran' : 'The steps'}>
        {hasRun && <Hint>{origin}</Hint>}
        <Setup {...view} />
        <Steps flow={view.flow} steps={view.steps} />
      </Section>
      {view.advice.length > 0 && (
        <Section title="Good to know">
          <Advice prose={view.advice} />
        </Section>
      )}
      <p className={styles.origin}>
        This recipe is one file: <Name {...view.source} />
      </p>
    </Frame>
  );
}
