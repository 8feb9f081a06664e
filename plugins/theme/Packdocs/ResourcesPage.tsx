import type { ReactNode } from 'react';
import type { ResourcesView } from '../../views/model.js';
import { Frame, Header } from './parts/Frame.js';
import { Row, Rows } from './parts/Section.js';
import { Hint, Name, RegistryText, Traits } from './parts/Text.js';

const LEAD = 'What a client can read from the server, by address. In a template, fill in the parts in braces.';

export default function ResourcesPage({ view }: { view: ResourcesView }): ReactNode {
  return (
    <Frame section="resources" title="Resources" description={LEAD}>
      <Header title="Resources" lead={LEAD} />
      <Rows>
        {view.resources.map(({ uri, name, description, traits, source }, index) => (
          <Row key={index} head={<Name label={uri} />}>
            <b>{name}</b> <Traits traits={traits} />
            <div>
              <RegistryText text={description} />
            </div>
            {source && (
              <Hint>
                Source: <Name {...source} />
              </Hint>
            )}
          </Row>
        ))}
      </Rows>
      {view.remark && <Hint>{view.remark}</Hint>}
    </Frame>
  );
}
