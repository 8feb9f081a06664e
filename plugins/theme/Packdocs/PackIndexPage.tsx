import type { ReactNode } from 'react';
import { plural } from '../../../src/base/words.js';
import type { PackIndexView } from '../../views/model.js';
import styles from './PackIndexPage.module.css';
import controls from './parts/controls.module.css';
import { Frame, Header } from './parts/Frame.js';
import { Row, Rows } from './parts/Section.js';
import { Name, RegistryText, Traits } from './parts/Text.js';
import { matchesSearch, useQuery } from './parts/use-query.js';

const LEAD = 'Each page here is generated from the registry, with the schemas that callers really get.';

export default function PackIndexPage({ view }: { view: PackIndexView }): ReactNode {
  const [query, setQuery] = useQuery();
  const search = query.get('q') ?? '';
  const groups = view.groups
    .map(({ name, packs }) => ({
      name,
      packs: packs.filter((pack) => matchesSearch(search, [pack.label, pack.summary])),
    }))
    .filter(({ packs }) => packs.length > 0);
  const shown = groups.flatMap(({ packs }) => packs).length;
  return (
    <Frame section="packs" title="Packs" description={LEAD}>
      <Header title="Packs" lead={LEAD} />
      <div className={styles.filter}>
        <input
          type="search"
          className={controls.control}
          aria-label="Filter packs"
          placeholder="Filter by name or purpose"
          value={search}
          onChange={({ target }) => setQuery({ q: [target.value] })}
        />
        <span role="status">{search ? plural(shown, 'match', 'matches') : view.total}</span>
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
