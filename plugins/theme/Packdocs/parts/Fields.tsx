import type { CSSProperties, ReactNode } from 'react';
import type { Side } from '../../../../src/catalog/model.js';
import type { FieldView, SchemaView } from '../../../views/model.js';
import styles from './Fields.module.css';
import table from './table.module.css';
import { Hint, RegistryText } from './Text.js';

export function Facts({ facts }: Pick<FieldView, 'facts'>): ReactNode {
  if (facts.length === 0) return null;
  return (
    <dl className={styles.facts}>
      {facts.map(({ label, values }, index) => (
        <div key={index}>
          <dt>{label}</dt>
          {values.map((value) => (
            <dd key={value}>
              <code>{value}</code>
            </dd>
          ))}
        </div>
      ))}
    </dl>
  );
}

function Field({ field, side }: { field: FieldView; side: Side }): ReactNode {
  const { parent, name, depth, type, required, description, facts } = field;
  return (
    <tr style={{ '--depth': Math.min(depth, 4) } as CSSProperties}>
      <th scope="row" className={styles.name}>
        {parent && <span>{parent}</span>}
        {name}
      </th>
      <td className={styles.type}>
        <span>{type}</span> {side === 'input' ? required && <em>required</em> : !required && <i>optional</i>}
      </td>
      <td className={styles.about}>
        <RegistryText text={description} />
        <Facts facts={facts} />
      </td>
    </tr>
  );
}

interface FieldsProps extends SchemaView {
  side: Side;
  heading?: string;
}

export function Fields({ fields, remark, side, heading = 'Field' }: FieldsProps): ReactNode {
  const isDescribed = fields.some(({ description, facts }) => description || facts.length > 0);
  return (
    <>
      {fields.length > 0 && (
        <table className={`${table.ruled} ${styles.fields}`}>
          <thead>
            <tr>
              <th scope="col">{heading}</th>
              {fields.some(({ type }) => type) ? <th scope="col">Type</th> : <td />}
              {isDescribed ? <th scope="col">Description</th> : <td />}
            </tr>
          </thead>
          <tbody>
            {fields.map((field, index) => (
              <Field key={index} field={field} side={side} />
            ))}
          </tbody>
        </table>
      )}
      {remark && <Hint>{remark}</Hint>}
    </>
  );
}
