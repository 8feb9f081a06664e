import { didYouMean } from '../../base/nearest.js';
import type { Pack } from '../../catalog/model.js';
import { formatPath } from '../../pipelines/grammar.js';
import { checkWiring } from '../../pipelines/wiring.js';
import { PackError } from '../errors.js';
import { newId } from '../ids.js';
import type { Database } from './database.js';
import type { PipelineDefinition, StoredPipeline } from './model.js';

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
    private readonly packs: readonly Pack[],
    private readonly notify: (message: string) => void,
  ) {}

  create(definition: PipelineDefinition): StoredPipeline {
    const { errors } = checkWiring(definition, { packs: this.packs });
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

  async delete(id: string): Promise<void> {
    if ((await this.get(id)).builtin) throw new PackError('invalid_input', `${id} is a starter, which is read-only.`);
    this.database.write('DELETE FROM pipelines WHERE id = ?', id);
  }

  #loadStarters(): Promise<StoredPipeline[]> {
    return (this.#starters ??= import('./starters.js').then(({ readStarters }) =>
      readStarters(this.packs, this.notify),
    ));
  }
}
