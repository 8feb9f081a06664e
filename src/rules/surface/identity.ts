// The names by which a server goes, so that a launch of it can be told from a launch of another.
import { posix } from 'node:path';
import type { Launch } from '../../catalog/surface.js';

const GENERIC = /^(mcp|servers?|cli|js|ts|py|go|node|python|local|dev|stdio|docker|v\d+)$/;

/** What is particular to a name: `kiln`, of `@studio/kiln-mcp`, `mcp_server_kiln` and `@kiln/mcp`. */
function stemOf(name: string): string {
  const stems = name.split('/').map((part) =>
    part
      .toLowerCase()
      .split(/[^a-z\d]+/)
      .filter((word) => !GENERIC.test(word))
      .join(''),
  );
  return stems.findLast(Boolean) ?? '';
}

/** PyPI tells neither letter case nor separators apart. */
export const normalized = (name: string, registry: string): string =>
  registry === 'pypi' ? name.toLowerCase().replace(/[._-]+/g, '-') : name;

/** The scope of an npm package, or all of a Go module's path but its end. */
export const ownerOf = (name: string): string => posix.dirname(name.replace(/\/v\d+$/, ''));

export class Identity {
  readonly #stems: Set<string>;

  /** `prefix` is the word with which all its tools start. */
  constructor(
    readonly packages: readonly Launch[],
    prefix = '',
  ) {
    const names = packages.flatMap(({ name, programs }) => [
      name,
      ...programs.map((program) => program.name).filter((one) => /mcp/.test(one)),
    ]);
    this.#stems = new Set((packages.length > 0 ? names : [prefix]).map(stemOf).filter(Boolean));
  }

  get programs(): string[] {
    return this.packages.flatMap(({ programs }) => programs.map(({ name }) => name));
  }

  isKin(name: string | undefined): boolean {
    return name !== undefined && this.#stems.has(stemOf(name));
  }

  /** Whether a folder of the path is named after the server. */
  isInPath(path: string): boolean {
    return path
      .split(/[/\\]/)
      .slice(0, -1)
      .some((folder) => this.isKin(folder));
  }
}
