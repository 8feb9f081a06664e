import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { Hono } from 'hono';
import { isFile } from '../../base/disk.js';
import { packagePath } from '../../base/package-root.js';

const TYPES: Record<string, string> = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };
const POLICY = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

function pageFile(name: string): Response | undefined {
  const path = packagePath('dist/src/registry/http/page', name);
  if (!isFile(path)) return undefined;
  const headers = { 'Content-Type': `${TYPES[extname(name)]}; charset=utf-8`, 'Content-Security-Policy': POLICY };
  return new Response(readFileSync(path, 'utf8'), { headers });
}

/** The page is static and holds no data, so it needs no token. It asks for one when the API does. */
export function pageRoutes(): Hono {
  return new Hono()
    .get('/', (context) => context.redirect('/pipelines'))
    .get('/pipelines', (context) => pageFile('index.html') ?? context.notFound())
    .get('/assets/:name{[a-z-]+\\.(?:js|css)}', (context) => pageFile(context.req.param('name')) ?? context.notFound());
}
