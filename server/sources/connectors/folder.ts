import type { Stats } from 'node:fs';
import { opendir, readFile } from 'node:fs/promises';
import { extname, join, posix } from 'node:path';
import type { ConnectorOf } from '#shared/model/connectors';
import type { Json } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import { exactJson } from '../../exact-json';
import type { Core } from '../../core';
import { statIfThere } from '../../files/disk';
import { Fence, isInside, refusalOf } from '../fence';
import { namesIn, type Found, type Lister } from './connector';

type Settings = ConnectorOf<'folder'>;

export const listFolder: Lister<'folder'> = async function* (settings, { core }) {
  const fence = await Fence.of(core);
  try {
    const walk = new Walk(core, fence, settings);
    for await (const found of walk.under(await fence.admit(settings.path), '')) yield [found];
  } catch (error) {
    throw refusalOf(error);
  }
};

class Walk {
  readonly #patterns: string[][];
  /** Each folder that a link leads to is listed once, so that links cannot go round. */
  readonly #linked = new Set<string>();

  constructor(
    readonly core: Core,
    readonly fence: Fence,
    readonly settings: Settings,
  ) {
    this.#patterns = namesIn(settings.names.toLowerCase()).map((it) => it.split('*'));
  }

  /** `real` is where the folder is on disk, and `folder` what the items call it. */
  async *under(real: string, folder: string): AsyncIterable<Found> {
    for await (const entry of await opendir(real)) {
      const path = posix.join(folder, entry.name);
      const isWanted = this.#patterns.some((parts) => fits(entry.name.toLowerCase(), parts));
      if (entry.isFile() && !isWanted) continue;
      let place = join(real, entry.name);
      if (this.fence.isOwn(place)) continue;
      if (entry.isSymbolicLink()) {
        const target = await this.fence.follow(place);
        if (!target) {
          // With no path it has no key, and so what was listed through it is not deleted unasked.
          const fault = 'It is a link to nothing, or to a place that is not allowed.';
          yield { item: { link: path }, place: `"${path}"`, fault };
          continue;
        }
        place = target;
      }

      const stats = await statIfThere(place);
      if (stats?.isFile() && isWanted) yield await this.#file(place, path, stats);
      if (!stats?.isDirectory() || !this.settings.nested) continue;
      if (isInside(place, real) || this.#linked.has(place)) continue;
      if (entry.isSymbolicLink()) this.#linked.add(place);
      yield* this.under(place, path);
    }
  }

  async #file(real: string, path: string, { size, mtime }: Stats): Promise<Found> {
    const { dir: folder, base: name } = posix.parse(path);
    const extension = extname(name).slice(1).toLowerCase();
    const item = { path, folder, name, extension, size, modifiedAt: mtime.toISOString() };
    if (this.settings.content === 'none') return { item };
    try {
      return { item: { ...item, content: await this.#read(real, size) }, place: `"${path}"` };
    } catch (error) {
      return { item, place: `"${path}"`, fault: refusalOf(error).message };
    }
  }

  async #read(real: string, size: number): Promise<Json> {
    const most = this.core.limits.documentBytes;
    if (size > most) throw new Refusal('too_large', `An item may hold at most ${most} bytes.`);
    const bytes = await readFile(real);
    const isJson = this.settings.content === 'json';
    try {
      const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
      return isJson ? exactJson(text) : text;
    } catch (error) {
      const detail = error instanceof TypeError ? 'It is not text in UTF-8.' : undefined;
      throw new Refusal('invalid', detail ?? `It is not JSON: ${(error as Error).message}.`);
    }
  }
}

/** `parts` are what stands between the stars of a pattern. */
function fits(name: string, [first = '', ...parts]: readonly string[]): boolean {
  const last = parts.pop();
  if (last === undefined || !name.startsWith(first)) return name === first;
  let end = first.length;
  for (const part of parts) {
    const start = name.indexOf(part, end);
    if (start < 0) return false;
    end = start + part.length;
  }
  return name.slice(end).endsWith(last);
}
