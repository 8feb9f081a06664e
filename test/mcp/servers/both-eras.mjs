// The SDK answers `initialize` too by default, but its tasks exist only in revision 2026-07-28.
import { McpServer } from '@modelcontextprotocol/server';
import { InMemoryTaskStore, TasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';

const store = new InMemoryTaskStore();

serveStdio(() => {
  const tasks = new TasksExtension(store);
  const server = new McpServer({ name: 'pottery', version: '1.0.0' }, { extensions: [tasks] });
  server.registerTool('kiln.fire', { inputSchema: z.object({ heat: z.number() }) }, async (input, context) => {
    const task = await tasks.create(context);
    setTimeout(() => store.handle(task.taskId).complete({ content: [], structuredContent: input }), 50);
    return task;
  });
  return server;
});
