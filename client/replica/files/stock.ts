import type { FileValue } from '#shared/files/file';
import { filesIn, holdsFiles } from '#shared/files/held';
import type { Document } from '#shared/model/document';
import { assetsOf } from '#shared/reports/assets';
import type { Device } from '../device';
import { filesKept } from '../give-back';
import type { Mirror } from '../mirror';
import { hashesIn } from './owed';

const MEGABYTE = 1024 * 1024;
const HOUR = 3_600_000;

/** For copies of what the server has. Unsent files come on top of it. */
export const BUDGET_BYTES = 500 * MEGABYTE;

/** A larger file waits until someone opens it. */
const LARGEST_FETCHED_AHEAD = 20 * MEGABYTE;

function* filesHeld(
  { app, confirmed }: Mirror,
  isChosen: (document: Document) => boolean = () => true,
): Iterable<FileValue> {
  for (const type of app.types.values()) {
    if (![...type.paths.values()].some(holdsFiles)) continue;
    for (const document of confirmed.list(type.name)) {
      if (isChosen(document)) yield* filesIn(type, document.fields);
    }
  }
}

/** What reports need, and the files of the user's own jobs as far as they fit in half of the budget. */
export function filesWanted(mirror: Mirror): Map<string, FileValue> {
  const wanted = new Map(assetsOf(mirror.app).map((file) => [file.hash, file]));
  let room = BUDGET_BYTES / 2;
  for (const file of filesHeld(mirror, (document) => mirror.awaitsUser(document))) {
    if (file.size > LARGEST_FETCHED_AHEAD || wanted.has(file.hash)) continue;
    if ((room -= file.size) < 0) break;
    wanted.set(file.hash, file);
  }
  return wanted;
}

/**
 * Removes the copies that no document on the device holds any more, and then the least recently
 * used until the rest fit. What unsent work names is read in the same transaction, and stays (G1).
 */
export async function evict(
  { mirror, now }: Device,
  wanted: ReadonlyMap<string, FileValue>,
  budget = BUDGET_BYTES,
): Promise<void> {
  const { database } = mirror;
  await database.transaction('rw', database.tables, async (tables) => {
    const { copies, contents, drafts, outbox, inbox, owed } = tables;
    const all = await copies.orderBy('usedAt').toArray();
    if (all.length === 0) return;
    const unsent = hashesIn([
      await drafts.toArray(),
      await outbox.toArray(),
      await inbox.toArray(),
    ]);
    await owed.each(({ files }) => Object.keys(files).forEach((hash) => unsent.add(hash)));
    for (const hash of await filesKept(tables)) unsent.add(hash);
    const held = new Set([...filesHeld(mirror)].map(({ hash }) => hash));

    const spare = all.filter(({ hash }) => !unsent.has(hash));
    let excess = spare.reduce((sum, { size }) => sum + size, 0) - budget;
    const leaving: string[] = [];
    for (const { hash, size, usedAt } of spare) {
      // A file is on disk a moment before its draft is, and for longer if that write fails.
      const isFresh = now() - usedAt < HOUR;
      if (isFresh || wanted.has(hash) || (held.has(hash) && excess <= 0)) continue;
      leaving.push(hash);
      excess -= size;
    }
    await Promise.all([copies.bulkDelete(leaving), contents.bulkDelete(leaving)]);
  });
}
