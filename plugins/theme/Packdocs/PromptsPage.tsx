import type { ReactNode } from 'react';
import type { PromptsView } from '../../views/model.js';
import { Fields } from './parts/Fields.js';
import { Frame, Header } from './parts/Frame.js';
import { Section } from './parts/Section.js';
import { Hint, Name, RegistryText } from './parts/Text.js';

const LEAD = 'Ready-made requests that the server offers. Most clients list them as slash commands.';

export default function PromptsPage({ view }: { view: PromptsView }): ReactNode {
  return (
    <Frame section="prompts" title="Prompts" description={LEAD}>
      <Header title="Prompts" lead={LEAD} />
      {view.remark && <Hint>{view.remark}</Hint>}
      {view.prompts.map(({ name, description, input, source }, index) => (
        <Section key={index} title={name}>
          {description && (
            <p>
              <RegistryText text={description} />
            </p>
          )}
          <Fields {...input} remark={input.remark && `Arguments: ${input.remark}`} side="input" heading="Argument" />
          {source && (
            <Hint>
              Source: <Name {...source} />
            </Hint>
          )}
        </Section>
      ))}
    </Frame>
  );
}
