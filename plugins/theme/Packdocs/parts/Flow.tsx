import type { CSSProperties, ReactNode } from 'react';
import type { FlowRow, FlowView } from '../../../views/model.js';
import styles from './Flow.module.css';
import { Name } from './Text.js';

function RowContent({ row }: { row: FlowRow }): ReactNode {
  switch (row.kind) {
    case 'inputs':
      return <b>Inputs</b>;
    case 'step':
      return (
        <>
          <b>
            {row.number}. {row.id}
          </b>
          <Name {...row.pack} />
        </>
      );
    case 'gives':
      return (
        <>
          <small>gives</small> <code>{row.field}</code>
        </>
      );
    case 'takes':
      return (
        <>
          <small>takes</small> <code>{row.field}</code> <span className={styles.spoken}>from {row.from}</span>
        </>
      );
  }
}

const isHead = (row: FlowRow | undefined): boolean => row?.kind !== 'gives' && row?.kind !== 'takes';

/** The steps as boxes, with a wire from each field that one gives to each field that takes it. All of it is a CSS grid. */
export function Flow({ rows, wires }: FlowView): ReactNode {
  const lanes = Math.max(0, ...wires.map(({ lane }) => lane + 1));
  return (
    <figure
      className={styles.flow}
      style={{ '--lanes': lanes } as CSSProperties}
      aria-label="The steps, and the fields that flow between them"
    >
      {rows.map((row, index) => (
        <div
          key={index}
          className={isHead(row) ? styles.head : styles.port}
          data-last={isHead(rows[index + 1]) || undefined}
          style={{ gridRow: index + 1 }}
        >
          <RowContent row={row} />
        </div>
      ))}
      {wires.map(({ from, to, lane }) => (
        <span
          key={`${from} ${to}`}
          className={styles.wire}
          style={{ gridRow: `${from + 1} / ${to + 1}`, '--lane': lane } as CSSProperties}
        />
      ))}
    </figure>
  );
}
