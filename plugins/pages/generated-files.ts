import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';

/** A file that is left alone keeps the bundler's cache warm and the dev server quiet. */
export function writeIfChanged(path: string, content: string): void {
  if (existsSync(path) && readFileSync(path, 'utf8') === content) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Makes the folder hold these files and no others. */
export function writeFolder(folder: string, files: ReadonlyMap<string, string>): void {
  for (const file of globSync('**', { cwd: folder })) if (!files.has(file)) rmSync(join(folder, file));
  for (const [file, content] of files) writeIfChanged(join(folder, file), content);
}
