import type { Command } from 'commander';
import { formatOption, notify, projectCommand, type ProjectOptions } from './options.js';

export function addCatalogCommand(program: Command): void {
  projectCommand(program, 'catalog')
    .description('print the packs and pipelines of the registry')
    .addOption(formatOption(['text', 'json']))
    .action(async ({ format, ...project }: ProjectOptions & { format: 'text' | 'json' }) => {
      const { loadCatalog } = await import('../check/load-catalog.js');
      const { formatCatalog } = await import('../report/catalog.js');
      const catalog = await loadCatalog({ ...project, onProgress: notify });
      console.log(format === 'json' ? JSON.stringify(catalog, null, 2) : formatCatalog(catalog));
    });
}
