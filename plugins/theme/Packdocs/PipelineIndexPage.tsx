import type { ReactNode } from 'react';
import type { PipelineIndexView } from '../../views/model.js';
import { Frame, Header } from './parts/Frame.js';
import { Row, Rows } from './parts/Section.js';
import { Chain, Name, RegistryText } from './parts/Text.js';

const LEAD = 'Sequences of calls that the registry ships, to be run by name.';

export default function PipelineIndexPage({ view }: { view: PipelineIndexView }): ReactNode {
  return (
    <Frame section="pipelines" title="Pipelines" description={LEAD}>
      <Header title="Pipelines" lead={LEAD} />
      <Rows>
        {view.pipelines.map((pipeline) => (
          <Row key={pipeline.to} head={<Name {...pipeline} />}>
            <RegistryText text={pipeline.summary} />
            <Chain packs={pipeline.chain} />
          </Row>
        ))}
      </Rows>
    </Frame>
  );
}
