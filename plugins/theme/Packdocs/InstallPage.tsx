import TabItem from '@theme/TabItem';
import Tabs from '@theme/Tabs';
import type { ReactNode } from 'react';
import type { InstallView } from '../../views/model.js';
import controls from './parts/controls.module.css';
import { Fields } from './parts/Fields.js';
import { Frame, Header } from './parts/Frame.js';
import { Section } from './parts/Section.js';
import { Snippet } from './parts/Snippet.js';
import { CodeList, Hint } from './parts/Text.js';

const TITLE = 'Install and configure';
const LEAD = 'How to add the server to a client, and the settings that it reads.';

function Clients({ clients, blanks }: InstallView): ReactNode {
  if (clients.length === 0) return null;
  return (
    <Section title="Add it to a client">
      {blanks.length > 0 && (
        <Hint>
          Put your own values in place of <CodeList words={blanks} />.
        </Hint>
      )}
      <div className={controls.tabs}>
        <Tabs groupId="packdocs-client">
          {clients.map(({ client, place, code }) => (
            <TabItem key={client} value={client}>
              <Snippet title={place} code={code} copyAs={`the setup for ${client}`} />
            </TabItem>
          ))}
        </Tabs>
      </div>
    </Section>
  );
}

export default function InstallPage({ view }: { view: InstallView }): ReactNode {
  return (
    <Frame section="install" title={TITLE} description={LEAD}>
      <Header title={TITLE} lead={LEAD} />
      <Clients {...view} />
      {view.env && (
        <Section title="Environment variables">
          <Fields {...view.env} side="input" heading="Variable" />
        </Section>
      )}
      {view.flags && (
        <Section title="Flags">
          <Fields {...view.flags} side="input" heading="Flag" />
        </Section>
      )}
    </Frame>
  );
}
