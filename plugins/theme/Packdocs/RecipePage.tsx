import Link from '@docusaurus/Link';
import { useState, type ReactNode } from 'react';
import type { JsonObject } from '../../../src/base/json.js';
import type { RecipeView } from '../../views/model.js';
import { Frame, Header } from './parts/Frame.js';
import { Section } from './parts/Section.js';
import { useSectionUrl, useSiteData } from './parts/site-data.js';
import { Snippet } from './parts/Snippet.js';
import { Steps } from './parts/Steps.js';
import { Hint, Name, Status } from './parts/Text.js';
import { Advice } from './recipe/Advice.js';
import { promptText } from './recipe/calls.js';
import { DirectCalls } from './recipe/DirectCalls.js';
import { InputField } from './recipe/InputField.js';
import styles from './recipe/recipe.module.css';

function Proof({ status, reason, tags }: RecipeView): ReactNode {
  const { fingerprint, date } = useSiteData();
  const gallery = useSectionUrl('cookbook');
  return (
    <>
      <Status status={status} />
      <span>
        on <time dateTime={date}>{date}</time>, against catalog <Name label={fingerprint} />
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

function examplesOf({ inputs }: RecipeView): JsonObject {
  return Object.fromEntries(inputs.flatMap(({ name, value }) => (value === undefined ? [] : [[name, value]])));
}

function Usage({ view }: { view: RecipeView }): ReactNode {
  const [inputs, setInputs] = useState(examplesOf(view));
  return (
    <div className={styles.use}>
      <section className={styles.inputs}>
        <h2>Your inputs</h2>
        <Hint>{view.inputs.length > 0 ? 'Edit them, and the prompt and the calls follow.' : 'It needs none.'}</Hint>
        {view.inputs.map((input) => (
          <InputField
            key={input.name}
            input={input}
            onChange={(value) => setInputs((others) => ({ ...others, [input.name]: value }))}
          />
        ))}
      </section>
      <section>
        <h2>Ask an agent</h2>
        <Snippet title="Prompt" copyAs="the prompt" code={promptText(view, inputs)} isProse />
        <h2>Or call it directly</h2>
        <DirectCalls view={view} inputs={inputs} />
      </section>
    </div>
  );
}

export default function RecipePage({ view }: { view: RecipeView }): ReactNode {
  const hasRun = view.steps.some(({ run }) => run);
  return (
    <Frame section="cookbook" title={view.title} description={view.description}>
      <Header section="cookbook" title={view.title} lead={view.description}>
        <Proof {...view} />
      </Header>
      <Usage key={view.source.label} view={view} />
      <Section title={hasRun ? 'What happened when it ran' : 'The steps'}>
        {hasRun && <Hint>Recorded when this site was built, with the example inputs.</Hint>}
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
