import { useId, useState, type ReactNode } from 'react';
import type { Json } from '../../../../src/base/json.js';
import type { InputView } from '../../../views/model.js';
import controls from '../parts/controls.module.css';
import { RegistryText } from '../parts/Text.js';
import { draftOf, valueOf } from './inputs.js';
import styles from './recipe.module.css';

const MOST_ROWS = 10;

interface Props {
  input: InputView;
  /** Called with valid values only, so the calls keep the last one while a reader types. */
  onChange(value: Json): void;
}

function Choice({ id, choices, input, onChange }: Props & { id: string; choices: Json[] }): ReactNode {
  return (
    <select
      id={id}
      className={controls.control}
      defaultValue={choices.indexOf(input.value ?? null)}
      onChange={({ target }) => onChange(choices[target.selectedIndex] ?? null)}
    >
      {choices.map((choice, index) => (
        <option key={index} value={index}>
          {typeof choice === 'string' ? choice : JSON.stringify(choice)}
        </option>
      ))}
    </select>
  );
}

function Typed({ id, input, onChange }: Props & { id: string }): ReactNode {
  const [draft, setDraft] = useState(draftOf(input));
  const isInvalid = valueOf(input, draft) === undefined;
  const edit = (text: string): void => {
    setDraft(text);
    const value = valueOf(input, text);
    if (value !== undefined) onChange(value);
  };
  return (
    <>
      <textarea
        id={id}
        className={controls.control}
        rows={Math.min(draft.split('\n').length, MOST_ROWS)}
        spellCheck={false}
        autoCapitalize="off"
        aria-invalid={isInvalid}
        value={draft}
        onChange={({ target }) => edit(target.value)}
      />
      {isInvalid && (
        <p className={controls.fault} role="alert">
          This must be JSON of type {input.type}. The calls keep the last valid value.
        </p>
      )}
    </>
  );
}

export function InputField(props: Props): ReactNode {
  const id = useId();
  const { name, type, description, choices } = props.input;
  return (
    <div className={styles.field}>
      <div className={styles.label}>
        <label htmlFor={id}>{name}</label>
        <span>{type}</span>
      </div>
      {choices ? <Choice id={id} choices={choices} {...props} /> : <Typed id={id} {...props} />}
      {description && (
        <p className={styles.help}>
          <RegistryText text={description} />
        </p>
      )}
    </div>
  );
}
