import type { Answered } from '#shared/model/command';
import type { Document } from '#shared/model/document';
import { COMMAND_WINDOW, type Frame, type GivenBack } from '#shared/protocol/messages';
import type { Kept, Tables } from './database';
import type { Device } from './device';
import { hashesAdded, isSending, oweFiles } from './files/owed';
import type { Mirror } from './mirror';

const DAY = 86_400_000;
const KEPT_MILLISECONDS = 30 * DAY;

/** A longer gap may be a clock that was put right, which must not age yesterday's work (G11). */
const LONGEST_GAP = 7 * DAY;

/** A change may have been under way for this long when a backup was made. */
const UNDER_WAY_MILLISECONDS = 60_000;

/** A batch ends once it is this long. With one more document, it still fits in a message. */
const BATCH_CHARACTERS = 200_000;

function isCommand(item: Kept): item is Kept & Answered {
  return 'command' in item;
}

/** Goes in the transaction that takes a new epoch, while the device still has what it knew (G11). */
export async function prepareToGiveBack(
  tables: Tables,
  { app, confirmed }: Mirror,
  frames: readonly Frame[],
  at: number,
): Promise<void> {
  const { kept, inbox } = tables;
  // The user's other devices have the commands of some of these, but may never come back.
  const entries = await inbox.toCollection().sortBy('position');
  await kept.bulkAdd(entries.map(({ command, stamp = '' }) => ({ command, stamp, at })));
  // The server sends every open entry again, and cannot settle any other.
  await inbox.clear();
  await oweAgain(tables);

  const restoredTo = frames.find((frame) => frame.restoredTo)?.restoredTo;
  if (!restoredTo) return;
  const since = new Date(Date.parse(restoredTo) - UNDER_WAY_MILLISECONDS).toISOString();
  const documents = [...app.types.keys()].flatMap((type) => confirmed.list(type));
  const changed = documents.filter(({ updatedAt }) => updatedAt > since);
  await kept.bulkAdd(changed.map((document) => ({ document, at })));
}

/** The server says of each file whether it still has it, so only the lost ones are sent. */
async function oweAgain(tables: Tables): Promise<void> {
  const held = new Set(await tables.copies.toCollection().primaryKeys());
  for (const { command } of (await tables.kept.toArray()).filter(isCommand)) {
    const hashes = hashesAdded(command).filter((hash) => held.has(hash));
    if (hashes.length > 0) await oweFiles(tables, command, hashes);
  }
}

/** The next batch after a mark, once the files that its actions need are on the server. */
export async function nextToGiveBack(device: Device, from: number): Promise<GivenBack> {
  const commands: Answered[] = [];
  const documents: Document[] = [];
  let [through, size] = [from, 0];
  await device.mirror.database.kept
    .where(':id')
    .above(from)
    .limit(COMMAND_WINDOW)
    .until(() => size > BATCH_CHARACTERS)
    .each((item, { primaryKey }) => {
      if (isCommand(item)) commands.push({ command: item.command, stamp: item.stamp });
      else documents.push(item.document);
      through = primaryKey;
      size += JSON.stringify(item).length;
    });

  const acts = commands.map(({ command }) => command).filter(({ kind }) => kind === 'act');
  await until(device, () => !acts.some((it) => isSending(device.mirror.owed.get(it.document))));
  return { kind: 'givenBack', commands, documents, through };
}

function until(device: Device, holds: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    if (holds()) return resolve();
    const stop = device.subscribe(() => {
      if (!holds()) return;
      stop();
      resolve();
    });
  });
}

/** Commands stay, since the server may be restored again. The documents were needed only once. */
export async function forgetDocuments({ kept }: Tables): Promise<void> {
  await kept.filter((item) => !isCommand(item)).delete();
}

export async function filesKept({ kept }: Tables): Promise<string[]> {
  return (await kept.toArray()).filter(isCommand).flatMap(({ command }) => hashesAdded(command));
}

/** Call it only while connected, so that a restore has been heard of first. */
export async function forgetOld({ mirror, now }: Device): Promise<void> {
  if (mirror.progress.givenBack !== undefined) return;
  let [age, later] = [0, now()];
  const isOld = ({ at }: Kept): boolean => {
    age += Math.min(Math.max(later - at, 0), LONGEST_GAP);
    later = at;
    return age > KEPT_MILLISECONDS;
  };
  const { kept } = mirror.database;
  await kept.bulkDelete(await kept.reverse().filter(isOld).primaryKeys());
}
