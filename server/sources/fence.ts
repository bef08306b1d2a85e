import { realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { Refusal } from '#shared/model/problem';
import type { Core } from '../core';

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** For `catch`: an error of the file system is the crawl's failure, and no fault of Docket's. */
export function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const { code, path = '', message } = error as NodeJS.ErrnoException;
  if (typeof code !== 'string') throw error;
  return new Refusal(
    'failed',
    code === 'ENOENT' ? `There is nothing at "${path}".` : `${message}.`,
  );
}

/** Keeps sources and publishers within the allowed folders. It judges paths with links resolved. */
export class Fence {
  static async of({ reach, dataFolder }: Core): Promise<Fence> {
    const roots = await Promise.all((reach.allowFolders ?? []).map((it) => located(resolve(it))));
    return new Fence(roots, dataFolder && (await located(resolve(dataFolder))));
  }

  private constructor(
    readonly roots: readonly string[],
    readonly dataFolder: string | undefined,
  ) {}

  /** Where a path really leads. A relative one starts from the first allowed folder. */
  async admit(path: string): Promise<string> {
    const real = await located(resolve(this.roots[0] ?? '', path));
    if (this.#allows(real)) return real;
    const reason = this.isOwn(real) ? "is in Docket's own data" : 'is not in DOCKET_ALLOW_FOLDERS';
    throw new Refusal('failed', `"${path}" ${reason}.`);
  }

  /** Undefined if a link leads nowhere, or out. */
  async follow(link: string): Promise<string | undefined> {
    const real = await realpath(link).catch(() => undefined);
    return real !== undefined && this.#allows(real) ? real : undefined;
  }

  isOwn(real: string): boolean {
    return this.dataFolder !== undefined && isInside(this.dataFolder, real);
  }

  #allows(real: string): boolean {
    return !this.isOwn(real) && this.roots.some((root) => isInside(root, real));
  }
}

/** Resolves the links in as much of a path as exists. */
async function located(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch {
    const parent = dirname(path);
    return parent === path ? path : join(await located(parent), basename(path));
  }
}
