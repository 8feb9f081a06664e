import type { ReactNode } from 'react';
import { referencesIn } from '../../../../src/pipelines/resolve.js';
import type { InputView, RecipeView } from '../../../views/recipe-model.js';
import controls from '../parts/controls.module.css';
import { Snippet } from '../parts/Snippet.js';
import { Hint } from '../parts/Text.js';
import { DirectCalls } from './DirectCalls.js';
import { promptText } from './forms/prompt.js';
import { InputField } from './InputField.js';
import { readInput, readInputs } from './inputs.js';
import styles from './recipe.module.css';
import { useDrafts } from './use-drafts.js';

/** A run makes its own scratch folder, but an agent has to be told of one. */
const FOLDER: InputView = {
  name: 'scratch folder',
  description: 'For the prompt: a folder of yours that the server may use.',
  type: 'string',
  types: ['string'],
  limits: [],
  facts: [],
  schema: {},
};

export function Usage({ view }: { view: RecipeView }): ReactNode {
  const [drafts, setDrafts] = useDrafts();
  const { values, fault } = readInputs(view.inputs, drafts);
  const prompt = promptText(view, values, drafts[FOLDER.name] || undefined);
  const asksForFolder = referencesIn(view.prompt ?? '').some(({ root }) => root === 'scratch');
  const fields = asksForFolder ? [...view.inputs, FOLDER] : view.inputs;
  return (
    <div className={styles.use}>
      <section className={styles.inputs}>
        <h2>Your inputs</h2>
        <Hint>{fields.length > 0 ? 'Edit them, and the prompt and the code follow.' : 'It needs none.'}</Hint>
        {fields.map((input) => (
          <InputField
            key={input.name}
            input={input}
            {...readInput(input, drafts)}
            onChange={(draft) => setDrafts({ ...drafts, [input.name]: draft })}
          />
        ))}
        {Object.keys(drafts).length > 0 && (
          <button type="button" className={controls.quiet} onClick={() => setDrafts({})}>
            Restore the examples
          </button>
        )}
      </section>
      <section>
        <h2>Ask an agent</h2>
        <Snippet
          title="Prompt"
          copyAs="the prompt"
          code={prompt.text}
          refusal={fault ?? (prompt.unfilled && `${prompt.unfilled} is not filled in`)}
          isProse
        />
        <DirectCalls view={view} inputs={values} fault={fault} />
      </section>
    </div>
  );
}
