import Head from '@docusaurus/Head';
import type { ComponentType, ReactNode } from 'react';
import type { PackView } from '../../views/model.js';
import { Fields } from './parts/Fields.js';
import { Frame, Header } from './parts/Frame.js';
import { LinkSection, NotesSection, Section } from './parts/Section.js';
import { Badge, CodeList, Hint, Name, Traits } from './parts/Text.js';

function ErrorCodes({ errors }: PackView): ReactNode {
  if (errors.length === 0) return null;
  return (
    <Section title="Error codes">
      <p>
        <CodeList words={errors} />
      </p>
    </Section>
  );
}

function Forms({ forms }: PackView): ReactNode {
  return forms.map(({ input, source }, index) => (
    <Section key={index} title={`Inputs of form ${index + 1}`}>
      <Hint>
        A server lists one of {forms.length} forms, by how it is set up. {source && <Name {...source} />}
      </Hint>
      <Fields {...input} side="input" />
    </Section>
  ));
}

/** A search index takes a dotted name for one word, and would not find it by a part. */
function keywordsOf(name: string): string {
  return [...new Set([...name.split('.'), ...name.split(/[._-]/)])].join(', ');
}

export default function PackPage({ view, Notes }: { view: PackView; Notes?: ComponentType }): ReactNode {
  return (
    <Frame section="packs" title={view.name} description={view.summary} neighbours={view.neighbours}>
      <Head>
        <meta name="keywords" content={keywordsOf(view.name)} />
      </Head>
      <Header title={<code>{view.name}</code>} lead={view.description}>
        <Badge>{view.kind}</Badge>
        <Traits traits={view.traits} />
        {view.source && (
          <span>
            Source: <Name {...view.source} />
          </span>
        )}
      </Header>
      {view.forms.length > 0 ? (
        <Forms {...view} />
      ) : (
        <Section title="Inputs">
          <Fields {...view.input} side="input" />
        </Section>
      )}
      <Section title="Outputs">
        <Fields {...view.output} side="output" />
      </Section>
      <ErrorCodes {...view} />
      <Section title="Side effects">
        <p>{view.effects.join(' ')}</p>
      </Section>
      {view.traits.includes('conditional') && (
        <Section title="Availability">
          <p>It is registered only under a condition, so a given server may not list it.</p>
        </Section>
      )}
      <NotesSection Notes={Notes} />
      <LinkSection title="Recipes that use it" links={view.recipes} />
      <LinkSection title="Pipelines that use it" links={view.pipelines} />
    </Frame>
  );
}
