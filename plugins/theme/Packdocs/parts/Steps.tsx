import type { ReactNode } from 'react';
import type { FlowView, StepView } from '../../../views/model.js';
import { Flow } from './Flow.js';
import { Snippet } from './Snippet.js';
import styles from './Steps.module.css';
import { Badge, Hint, Name } from './Text.js';

const pretty = (value: unknown): string => JSON.stringify(value, null, 2);

function Expectations({ expectations, expectError }: StepView): ReactNode {
  if (expectError !== undefined) {
    return (
      <Hint>
        Must fail with <code>{expectError}</code>.
      </Hint>
    );
  }
  return expectations.map((expected, index) => (
    <Hint key={index}>
      Must match <code>{JSON.stringify(expected, null, 1).replace(/\n\s*/g, ' ')}</code>
    </Hint>
  ));
}

function Recorded({ input, output, error, fault }: NonNullable<StepView['run']>): ReactNode {
  return (
    <>
      {output !== undefined && <Snippet title="Real output" code={output} />}
      {error !== undefined && <Snippet title="Real error" code={error} />}
      {fault && <Snippet title="Why it failed" code={fault} isProse />}
      {input !== undefined && (
        <details className={styles.sent}>
          <summary>Input that was sent</summary>
          <Snippet title="Input" code={input} />
        </details>
      )}
    </>
  );
}

function Declared({ input }: StepView): ReactNode {
  return input ? <Snippet title="Input" code={pretty(input)} /> : <Hint>Its input is built at run time.</Hint>;
}

function Step({ step, number }: { step: StepView; number: number }): ReactNode {
  const { id, pack, run } = step;
  return (
    <li>
      <div className={styles.title}>
        <h3>
          {number}. {id}
        </h3>
        <Name {...pack} />
        {run && run.status !== 'succeeded' && (
          <Badge tone={run.status === 'failed' ? 'drifted' : 'unchecked'}>{run.status}</Badge>
        )}
      </div>
      <Expectations {...step} />
      {run?.input === undefined && <Declared {...step} />}
      {run && <Recorded {...run} />}
    </li>
  );
}

export function StepList({ steps }: { steps: StepView[] }): ReactNode {
  return (
    <ol className={styles.list}>
      {steps.map((step, index) => (
        <Step key={index} step={step} number={index + 1} />
      ))}
    </ol>
  );
}

export function Steps({ flow, steps }: { flow: FlowView; steps: StepView[] }): ReactNode {
  return (
    <div className={styles.steps}>
      <div className={styles.diagram}>
        <Flow {...flow} />
      </div>
      <StepList steps={steps} />
    </div>
  );
}
