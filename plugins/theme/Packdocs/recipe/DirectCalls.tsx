import TabItem from '@theme/TabItem';
import Tabs from '@theme/Tabs';
import type { ReactNode } from 'react';
import type { JsonObject } from '../../../../src/base/json.js';
import type { RecipeView } from '../../../views/recipe-model.js';
import controls from '../parts/controls.module.css';
import { Snippet } from '../parts/Snippet.js';
import { Hint, Name } from '../parts/Text.js';
import { pipelineJson } from './forms/pipeline.js';
import { pythonScript } from './forms/python.js';
import { callsOf, unfilledIn } from './forms/script.js';
import { commandLine, curlScript } from './forms/shell.js';
import { typescriptScript } from './forms/typescript.js';

interface Props {
  view: RecipeView;
  inputs: JsonObject;
  /** Why the inputs cannot be used as they stand. */
  fault?: string;
}

interface Form {
  label: string;
  title: string;
  copyAs: string;
  hint: ReactNode;
  code: string;
}

function formsOf({ view, inputs }: Props): Form[] {
  const { command, server, rest, pipeline } = view.runners;
  const where = server && 'command' in server ? "In the project's folder, run" : 'Run';
  const forms: (Form | undefined)[] = [
    command && {
      label: 'Command',
      title: 'Shell',
      copyAs: 'the command',
      hint: "In the project's folder, this runs the steps, shows each output and checks it.",
      code: commandLine(command, view, inputs),
    },
    server && {
      label: 'TypeScript',
      title: 'recipe.mts',
      copyAs: 'the TypeScript script',
      hint: (
        <>
          {where} <code>npm install @modelcontextprotocol/client</code> and <code>npx tsx recipe.mts</code>.
        </>
      ),
      code: typescriptScript({ view, server, inputs }),
    },
    server && {
      label: 'Python',
      title: 'recipe.py',
      copyAs: 'the Python script',
      hint: (
        <>
          {where} <code>uv run recipe.py</code>, which installs the SDK.
        </>
      ),
      code: pythonScript({ view, server, inputs }),
    },
    rest && {
      label: 'curl',
      title: 'Shell',
      copyAs: 'the curl commands',
      hint: (
        <>
          These need <code>jq</code>
          {rest.command && (
            <>
              {' '}
              and a server, which <code>{rest.command}</code> starts
            </>
          )}
          .
        </>
      ),
      code: curlScript(rest.url, view, inputs),
    },
    pipeline && {
      label: 'Pipeline JSON',
      title: 'All steps as one pipeline',
      copyAs: 'the pipeline JSON',
      hint: view.pipeline && (
        <>
          The registry ships these steps as <Name {...view.pipeline} />.
        </>
      ),
      code: pipelineJson(view, inputs),
    },
  ];
  return forms.filter((form) => form !== undefined);
}

/** Each form is the whole recipe, so no value has to be carried from one step to the next by hand. */
export function DirectCalls(props: Props): ReactNode {
  const { view, fault } = props;
  const forms = callsOf(view).length > 0 ? formsOf(props) : [];
  if (forms.length === 0) return null;
  const refusal = fault ?? unfilledIn(view);
  return (
    <>
      <h2>Or run it yourself</h2>
      <div className={controls.tabs}>
        <Tabs groupId="packdocs-form" lazy>
          {forms.map(({ label, hint, ...snippet }) => (
            <TabItem key={label} value={label}>
              {hint && <Hint>{hint}</Hint>}
              <Snippet {...snippet} refusal={refusal} />
            </TabItem>
          ))}
        </Tabs>
      </div>
    </>
  );
}
