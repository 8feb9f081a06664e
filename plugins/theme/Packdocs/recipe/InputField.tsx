import { useId, type ChangeEvent, type ReactNode } from 'react';
import type { InputView } from '../../../views/recipe-model.js';
import controls from '../parts/controls.module.css';
import { Facts } from '../parts/Fields.js';
import { RegistryText } from '../parts/Text.js';
import { draftOf, type Reading } from './inputs.js';
import styles from './recipe.module.css';

const MOST_ROWS = 10;

interface Props extends Reading {
  input: InputView;
  onChange(draft: string): void;
}

export function InputField({ input, draft, demand, onChange }: Props): ReactNode {
  const id = useId();
  const { name, type, description, choices, facts } = input;
  const control = {
    id,
    className: controls.control,
    'aria-invalid': demand !== undefined,
    value: draft,
    onChange: ({ target }: ChangeEvent<{ value: string }>) => onChange(target.value),
  };
  return (
    <div className={styles.field}>
      <div className={styles.label}>
        <label htmlFor={id}>{name}</label>
        <span>{type}</span>
      </div>
      {choices ? (
        <select {...control}>
          {choices.map((choice, index) => (
            <option key={index} value={draftOf(input, choice)}>
              {typeof choice === 'string' ? choice : JSON.stringify(choice)}
            </option>
          ))}
        </select>
      ) : (
        <textarea
          {...control}
          rows={Math.min(draft.split('\n').length, MOST_ROWS)}
          spellCheck={false}
          autoCapitalize="off"
        />
      )}
      {demand && (
        <p className={controls.fault} role="alert">
          This must {demand}.
        </p>
      )}
      {description && (
        <p className={styles.help}>
          <RegistryText text={description} />
        </p>
      )}
      <Facts facts={facts} />
    </div>
  );
}
