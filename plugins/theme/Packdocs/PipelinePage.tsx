import type { ComponentType, ReactNode } from 'react';
import type { PipelineView } from '../../views/model.js';
import { Frame, Header } from './parts/Frame.js';
import { LinkSection, NotesSection, Section } from './parts/Section.js';
import { Steps } from './parts/Steps.js';
import { Badge, Name } from './parts/Text.js';

export default function PipelinePage({ view, Notes }: { view: PipelineView; Notes?: ComponentType }): ReactNode {
  return (
    <Frame section="pipelines" title={view.id} description={view.summary} neighbours={view.neighbours}>
      <Header title={<code>{view.id}</code>} lead={view.description}>
        <Badge>pipeline</Badge>
        {view.name && <span>{view.name}</span>}
        {view.source && (
          <span>
            Source: <Name {...view.source} />
          </span>
        )}
      </Header>
      <Section title="Steps">
        <Steps flow={view.flow} steps={view.steps} />
      </Section>
      <NotesSection Notes={Notes} />
      <LinkSection title="Recipes that run it" links={view.recipes} />
    </Frame>
  );
}
