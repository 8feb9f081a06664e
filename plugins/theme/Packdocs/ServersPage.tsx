import type { ReactNode } from 'react';
import { SectionLinks } from './parts/EditionBar.js';
import { Frame, Header } from './parts/Frame.js';
import { Row, Rows } from './parts/Section.js';
import { useEdition, useSiteData } from './parts/site-data.js';
import { Name } from './parts/Text.js';

const LEAD = 'Each server has a section of its own, generated from its source.';

export default function ServersPage(): ReactNode {
  const { version } = useEdition();
  const servers = useSiteData().editions.filter((edition) => edition.server && edition.version === version);
  return (
    <Frame section="servers" title="Servers" description={LEAD}>
      <Header title="Servers" lead={LEAD} />
      <Rows>
        {servers.map(({ server = '', sections }) => (
          <Row key={server} head={<Name label={server} to={sections[0]!.to} />}>
            <SectionLinks label={server} sections={sections} />
          </Row>
        ))}
      </Rows>
    </Frame>
  );
}
