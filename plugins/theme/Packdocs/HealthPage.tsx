import Link from '@docusaurus/Link';
import type { ReactNode } from 'react';
import type { HealthEntry, HealthView } from '../../views/model.js';
import styles from './HealthPage.module.css';
import { Frame, Header } from './parts/Frame.js';
import { Row, Rows, Section } from './parts/Section.js';
import { useSiteData } from './parts/site-data.js';
import table from './parts/table.module.css';
import { Badge, Hint, Name, Status } from './parts/Text.js';

const LEAD =
  'What the last build held against the registry. A claim that could not be checked never counts as verified.';
const VERDICTS = ['verified', 'drifted', 'unchecked'] as const;

function Totals(): ReactNode {
  const { summary, stale } = useSiteData();
  return (
    <>
      <dl className={styles.totals}>
        {VERDICTS.map((verdict) => (
          <div
            key={verdict}
            style={summary[verdict] > 0 && !stale ? { color: `var(--packdocs-${verdict})` } : undefined}
          >
            <dt>{verdict}</dt>
            <dd>{summary[verdict]}</dd>
          </div>
        ))}
      </dl>
      {summary.baselined + summary.suppressed > 0 && (
        <Hint>
          Known drift that does not fail the build: {summary.baselined} in the baseline, {summary.suppressed}{' '}
          suppressed.
        </Hint>
      )}
    </>
  );
}

function ByRule({ rules }: HealthView): ReactNode {
  if (rules.length === 0) return null;
  return (
    <Section title="By rule">
      <table className={`${table.ruled} ${styles.rules}`}>
        <thead>
          <tr>
            {['rule', ...VERDICTS].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rules.map((tally) => (
            <tr key={tally.rule}>
              <td>
                <Name label={tally.rule} />
              </td>
              {VERDICTS.map((verdict) => (
                <td key={verdict}>{tally[verdict]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}

function Entries({ title, entries, total }: { title: string; entries: HealthEntry[]; total: number }): ReactNode {
  if (entries.length === 0) return null;
  return (
    <Section title={title}>
      {total > entries.length && (
        <Hint>
          The first {entries.length} of {total}. <code>packdocs check --verbose</code> lists them all.
        </Hint>
      )}
      <Rows>
        {entries.map(({ place, rule, token, text }, index) => (
          <Row key={index} head={<Name {...place} />}>
            <Badge>{rule}</Badge> {token && <code>{token}</code>} {text}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}

function Recipes({ recipes }: HealthView): ReactNode {
  if (recipes.length === 0) return null;
  return (
    <Section title="Recipes">
      <Rows>
        {recipes.map(({ label, to, status, reason }) => (
          <Row key={to} head={<Status status={status} />}>
            <Link to={to}>{label}</Link>
            {reason && <Hint>{reason}</Hint>}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}

function ForAgents(): ReactNode {
  const { files, noun } = useSiteData();
  const purposes = [
    [files.llms, 'An index of this site, in plain text.'],
    [files.catalog, `Every ${noun} with its JSON Schemas.`],
    [files.recipes, 'Every recipe with its steps, status and recorded run.'],
  ] as const;
  return (
    <Section title="For agents">
      <Rows>
        {purposes.map(([file, purpose]) => (
          <Row key={file} head={<a href={file}>{file}</a>}>
            {purpose}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}

export default function HealthPage({ view }: { view: HealthView }): ReactNode {
  const { summary } = useSiteData();
  return (
    <Frame section="health" title="Health" description={LEAD}>
      <Header title="Health" lead={LEAD} />
      <Totals />
      <ByRule {...view} />
      <Entries title="Open findings" entries={view.findings} total={summary.errors + summary.warnings} />
      <Entries title="Could not be checked" entries={view.unchecked} total={summary.unchecked} />
      <Recipes {...view} />
      <ForAgents />
    </Frame>
  );
}
