import type { Command } from 'commander';
import { notify, projectCommand, type ProjectOptions } from './options.js';

interface ServeOptions extends ProjectOptions {
  data?: string;
  offline?: boolean;
}

export function addServeCommand(program: Command): void {
  projectCommand(program, 'serve')
    .description('serve the bundled registry over MCP')
    .option('--data <dir>', 'where artifacts, clones and pipelines are kept (default: .packdocs in the root)')
    .option('--offline', 'clone local paths only, use no model, and write only under --data')
    .action(async (options: ServeOptions) => {
      const { openRegistry } = await import('../registry/registry.js');
      const { serveOverStdio } = await import('../registry/mcp-server.js');
      serveOverStdio(await openRegistry(options), notify);
    });
}
