import TabItem from '@theme/TabItem';
import Tabs from '@theme/Tabs';
import { Fragment, useState, type ReactNode } from 'react';
import { own, type Json, type JsonObject } from '../../../../src/base/json.js';
import type { RecipeView } from '../../../views/model.js';
import controls from '../parts/controls.module.css';
import { Snippet } from '../parts/Snippet.js';
import { Hint, Name } from '../parts/Text.js';
import { outputIn, pathsReadFrom } from './answers.js';
import { curlCall, fillIn, mcpCall, pipelineJson } from './calls.js';
import styles from './recipe.module.css';

interface Props {
  view: RecipeView;
  inputs: JsonObject;
}

interface StepCallsProps extends Props {
  /** What `write` writes, for the copy button's label. */
  form: string;
  write(pack: string, input: Json, number: number): string;
}

interface AnswerProps {
  step: string;
  text: string;
  isUsable: boolean;
  onChange(text: string): void;
}

function Answer({ step, text, isUsable, onChange }: AnswerProps): ReactNode {
  const isInvalid = text.trim() !== '' && !isUsable;
  return (
    <div className={styles.answer}>
      <textarea
        className={controls.control}
        rows={1}
        aria-label={`Answer of ${step}`}
        aria-invalid={isInvalid}
        placeholder={`Paste the answer of "${step}" to fill in the marked values`}
        value={text}
        onChange={({ target }) => onChange(target.value)}
      />
      {isInvalid && (
        <p className={controls.fault} role="alert">
          This is not JSON with the fields that the later steps read.
        </p>
      )}
    </div>
  );
}

/**
 * One call for each step. A value from an earlier step is never taken from the recorded run, whose keys and sessions
 * are gone: it stays a marked reference until the reader pastes an answer of their own.
 */
function StepCalls({ view, inputs, form, write }: StepCallsProps): ReactNode {
  const { steps } = view;
  const [answers, setAnswers] = useState<Record<string, string>>({});
  const outputs = Object.fromEntries(
    Object.entries(answers).flatMap(([id, text]) => {
      const output = outputIn(text, id, view);
      return output === undefined ? [] : [[id, output]];
    }),
  );
  return steps.map(({ id, pack, input }, index) => (
    <Fragment key={index}>
      {input ? (
        <Snippet
          title={`${index + 1}. ${id}`}
          copyAs={`the ${form} of step ${id}`}
          code={write(pack.label, fillIn(input, { inputs, outputs }), index + 1)}
        />
      ) : (
        <Hint>The input of step {id} is built at run time, so it has no call to copy.</Hint>
      )}
      {pathsReadFrom(id, steps).length > 0 && (
        <Answer
          step={id}
          text={own(answers, id) ?? ''}
          isUsable={Object.hasOwn(outputs, id)}
          onChange={(text) => setAnswers({ ...answers, [id]: text })}
        />
      )}
    </Fragment>
  ));
}

export function DirectCalls({ view, inputs }: Props): ReactNode {
  const { rest, pipeline } = view;
  const curl = rest && (
    <TabItem value="curl" label="curl">
      {rest.command && (
        <Hint>
          Start the server first, with <code>{rest.command}</code>.
        </Hint>
      )}
      <StepCalls
        view={view}
        inputs={inputs}
        form="curl command"
        write={(pack, input) => curlCall(rest.url, pack, input)}
      />
    </TabItem>
  );
  return (
    <div className={styles.calls}>
      <Tabs>
        <TabItem value="mcp" label="MCP">
          <StepCalls view={view} inputs={inputs} form="MCP call" write={mcpCall} />
        </TabItem>
        {curl}
        <TabItem value="pipeline" label="Pipeline JSON">
          {pipeline && (
            <Hint>
              The registry ships these steps as <Name {...pipeline} />.
            </Hint>
          )}
          <Snippet title="All steps as one pipeline" copyAs="the pipeline JSON" code={pipelineJson(view, inputs)} />
        </TabItem>
      </Tabs>
    </div>
  );
}
