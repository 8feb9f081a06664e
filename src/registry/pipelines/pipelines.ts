import { didYouMean } from '../../base/nearest.js';
import type { Pack } from '../../catalog/model.js';
import { formatPath } from '../../pipelines/grammar.js';
import { checkWiring } from '../../pipelines/wiring.js';
import type { DocsLibrary } from '../docs/library.js';
import { PackError } from '../errors.js';
import { newId } from '../ids.js';
import type { TriggerStore } from '../triggers/store.js';
import type { Database } from './database.js';
import type { PipelineDefinition, StoredPipeline } from './model.js';

const SAMPLED_PAGES = 50;

export interface PipelinesOptions {
  triggers: TriggerStore;
  packs: readonly Pack[];
  docs: DocsLibrary;
  notify(message: string): void;
}

interface Row {
  id: string;
  definition: string;
  created_at: string;
}

function fromRow({ id, definition, created_at }: Row): StoredPipeline {
  return { ...JSON.parse(definition), id, builtin: false, created_at };
}

/** The definitions: those that callers saved, and the starters. */
export class Pipelines {
  #starters?: Promise<StoredPipeline[]>;

  constructor(
    private readonly database: Database,
    private readonly options: PipelinesOptions,
  ) {}

  create(definition: PipelineDefinition): StoredPipeline {
    const { errors } = checkWiring(definition, { packs: this.options.packs });
    if (errors.length > 0) {
      throw new PackError(
        'invalid_input',
        errors.map(({ path, message }) => `${formatPath(path)}: ${message}`).join('\n'),
      );
    }
    const row = { id: `pipe_${newId()}`, definition: JSON.stringify(definition), created_at: new Date().toISOString() };
    this.database.write('INSERT INTO pipelines VALUES (?, ?, ?)', row.id, row.definition, row.created_at);
    return fromRow(row);
  }

  /** The saved ones, newest first, then the starters. */
  async list(): Promise<StoredPipeline[]> {
    const saved = this.database.rows<Row>('SELECT * FROM pipelines ORDER BY rowid DESC');
    return [...saved.map(fromRow), ...(await this.#loadStarters())];
  }

  async get(id: string): Promise<StoredPipeline> {
    const [saved] = this.database.rows<Row>('SELECT * FROM pipelines WHERE id = ?', id);
    if (saved) return fromRow(saved);
    const starters = await this.#loadStarters();
    const starter = starters.find((candidate) => candidate.id === id);
    if (starter) return starter;
    const ids = starters.map((candidate) => candidate.id);
    throw new PackError('not_found', `The pipeline ${JSON.stringify(id)} was not found.${didYouMean(id, ids)}`);
  }

  /** Its triggers go with it, and its runs stay. */
  async delete(id: string): Promise<void> {
    if ((await this.get(id)).builtin) throw new PackError('invalid_input', `${id} is a starter, which is read-only.`);
    const { triggers } = this.options;
    this.database.transaction('write', () => {
      for (const { trigger_id } of triggers.list(id)) triggers.delete(trigger_id);
      this.database.write('DELETE FROM pipelines WHERE id = ?', id);
    });
  }

  #loadStarters(): Promise<StoredPipeline[]> {
    return (this.#starters ??= this.#readStarters());
  }

  async #readStarters(): Promise<StoredPipeline[]> {
    const [{ readStarters }, { withExamplesFrom }] = await Promise.all([
      import('./starters.js'),
      import('./starter-examples.js'),
    ]);
    const { packs, docs, notify } = this.options;
    return withExamplesFrom(await docs.sample(SAMPLED_PAGES), readStarters(packs, notify));
  }
}
