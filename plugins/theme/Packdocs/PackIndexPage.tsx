import type { ReactNode } from 'react';
import { plural } from '../../../src/base/words.js';
import type { PackIndexView } from '../../views/model.js';
import styles from './PackIndexPage.module.css';
import controls from './parts/controls.module.css';
import { Frame, Header } from './parts/Frame.js';
import { Row, Rows } from './parts/Section.js';
import { useEdition, useSection } from './parts/site-data.js';
import { Name, RegistryText, Traits } from './parts/Text.js';
import { search } from './parts/search.js';
import { useQuery } from './parts/use-query.js';

const LEAD = 'Each page here is generated from the catalog, with the schemas that callers really get.';

export default function PackIndexPage({ view }: { view: PackIndexView }): ReactNode {
  const { noun } = useEdition();
  const { title } = useSection('packs');
  const [query, setQuery] = useQuery();
  const question = query.get('q') ?? '';
  const all = view.groups.flatMap(({ packs }) => packs);
  const found = new Set(search(question, all, ({ label, summary }) => ({ shown: [label, summary] })));
  const groups = view.groups
    .map(({ name, packs }) => ({ name, packs: packs.filter((pack) => found.has(pack)) }))
    .filter(({ packs }) => packs.length > 0);
  return (
    <Frame section="packs" title={title} description={LEAD}>
      <Header title={title} lead={LEAD} />
      <div className={styles.filter}>
        <input
          type="search"
          className={controls.control}
          aria-label={`Filter ${noun}s`}
          placeholder="Filter by name or purpose"
          value={question}
          onChange={({ target }) => setQuery({ q: [target.value] })}
        />
        <span role="status">{question ? plural(found.size, 'match', 'matches') : view.total}</span>
      </div>
      {groups.map(({ name, packs }, index) => (
        <section key={index} className={styles.group}>
          <h2>{name}</h2>
          <Rows>
            {packs.map((pack) => (
              <Row key={pack.to} head={<Name {...pack} />}>
                <RegistryText text={pack.summary} /> <Traits traits={pack.traits} />
              </Row>
            ))}
          </Rows>
        </section>
      ))}
    </Frame>
  );
}
