import { formatPath } from '../../src/pipelines/grammar.js';
import { referencesIn } from '../../src/pipelines/resolve.js';
import type { FlowRow, FlowView, StepView } from './model.js';

/** A value that goes from a field of the inputs, or of a step's output, to a field of a later step. */
interface Transfer {
  /** The index of a step; -1 for the inputs. */
  giver: number;
  given: string;
  taker: number;
  taken: string;
}

const INPUTS = -1;

function transfersOf(steps: StepView[]): Transfer[] {
  return steps.flatMap((step, taker) =>
    referencesIn(step.input).flatMap((reference) => {
      const giver = steps.slice(0, taker).findIndex(({ id }) => id === reference.step);
      if (reference.step !== undefined && giver === INPUTS) return [];
      const given = reference.root === 'scratch' ? 'scratch folder' : formatPath(reference.path) || 'whole output';
      return [{ giver, given, taker, taken: String(reference.at[0]) }];
    }),
  );
}

/** Wires from one field share a lane. Short ones go first, so that they lie inside long ones and cross fewer. */
function assignLanes(links: { from: number; to: number }[]): FlowView['wires'] {
  const ends = new Map<number, number>();
  for (const { from, to } of links) ends.set(from, Math.max(to, ends.get(from) ?? to));
  const placed: FlowView['wires'] = [];
  for (const [from, to] of [...ends].sort((a, b) => a[1] - a[0] - (b[1] - b[0]))) {
    const taken = new Set(placed.filter((other) => other.from <= to && from <= other.to).map(({ lane }) => lane));
    let lane = 0;
    while (taken.has(lane)) lane += 1;
    placed.push({ from, to, lane });
  }
  return links.map((link) => ({ ...link, lane: placed.find(({ from }) => from === link.from)!.lane }));
}

export function flowOf(steps: StepView[]): FlowView {
  const transfers = transfersOf(steps);
  const rows: FlowRow[] = [];
  const givingRows = new Map<string, number>();
  const links: { from: number; to: number }[] = [];

  const addGiven = (index: number): void => {
    for (const field of new Set(transfers.filter(({ giver }) => giver === index).map(({ given }) => given))) {
      givingRows.set(`${index} ${field}`, rows.push({ kind: 'gives', field }) - 1);
    }
  };
  const addTaken = (index: number): void => {
    const arriving = transfers.filter(({ taker }) => taker === index);
    for (const field of new Set(arriving.map(({ taken }) => taken))) {
      const feeding = arriving.filter(({ taken }) => taken === field);
      const sources = new Set(feeding.map(({ giver, given }) => `${steps[giver]?.id ?? 'inputs'}.${given}`));
      const to = rows.push({ kind: 'takes', field, from: [...sources].join(', ') }) - 1;
      const froms = new Set(feeding.map(({ giver, given }) => givingRows.get(`${giver} ${given}`)!));
      for (const from of froms) links.push({ from, to });
    }
  };

  if (transfers.some(({ giver }) => giver === INPUTS)) rows.push({ kind: 'inputs' });
  addGiven(INPUTS);
  for (const [index, { id, pack }] of steps.entries()) {
    rows.push({ kind: 'step', number: index + 1, id, pack });
    addTaken(index);
    addGiven(index);
  }
  return { rows, wires: assignLanes(links) };
}
