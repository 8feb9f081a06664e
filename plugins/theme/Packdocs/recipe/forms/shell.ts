// What a reader pastes at a prompt. It has no comments and no `exit`, which an interactive shell takes badly.
import type { Json, JsonObject } from '../../../../../src/base/json.js';
import type { RecipeView } from '../../../../views/recipe-model.js';
import { shellWord } from '../../../../views/shell-word.js';
import { dottedPath, expression, toJson, type Syntax } from './expression.js';
import { callsOf } from './script.js';

/** curl's exit code where the server answered with an error. */
const HTTP_ERROR = 22;

const JQ: Syntax = {
  indent: '  ',
  key: (name) => toJson(name),
  constant: String,
  text: (value) => `(${value} | tostring)`,
  reference: ({ root, step, path }) => `.${root}${dottedPath(step === undefined ? path : [step, ...path])}`,
};

/** Only what the reader changed is passed, so that the recipe's own examples keep their expectations. */
export function commandLine(command: string[], { inputs }: RecipeView, values: JsonObject): string {
  const typed = (value: Json): string => (typeof value === 'string' ? value : toJson(value));
  const edits = inputs.flatMap(({ name, value }) => {
    const edited = values[name];
    return edited === undefined || toJson(edited) === toJson(value ?? null) ? [] : [`${name}=${typed(edited)}`];
  });
  return ['npx', 'packdocs', 'recipe', 'run', ...command, ...edits.flatMap((edit) => ['--input', edit])]
    .map(shellWord)
    .join(' ');
}

/** jq builds each body from the inputs and the earlier answers, which `run` holds as one JSON value. */
export function curlScript(restUrl: string, view: RecipeView, inputs: JsonObject): string {
  const { envelope } = view.runners;
  const kept = envelope?.kept.map((name) => `${toJson(name)}: $all[${toJson(name)}]`).join(', ');
  const merged = kept ? ` | if type == "object" and . != $all then {${kept}} + . else . end` : '';
  const output = envelope
    ? `(.[1] as $all | (try ($all | getpath(${toJson(envelope.path)})) catch null) // $all${merged})`
    : '.[1]';
  const calls = callsOf(view).map(({ id, pack, input, expectError }) => {
    const words = [id, encodeURIComponent(pack.label), expression(input, JQ)];
    const call = `step ${words.map(shellWord).join(' ')}`;
    return expectError === undefined ? call : `{ ${call}; [ $? = ${HTTP_ERROR} ]; }`;
  });
  return `run=${shellWord(toJson({ inputs }, 2))}
step() {
  answer=$(printf %s "$run" | jq "$3" |
    curl -sS --fail-with-body -H 'Content-Type: application/json' -d @- ${shellWord(restUrl)}/"$2")
  code=$?
  printf '%s\\n' "$answer"
  [ $code = 0 ] || return $code
  run=$(printf '%s %s' "$run" "$answer" | jq -s --arg id "$1" ${shellWord(`.[0].steps[$id] = ${output} | .[0]`)})
}
${calls.join(' &&\n')}
`;
}
