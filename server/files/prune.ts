import { DAY } from '#shared/expressions/dates';
import type { Core } from '../core';
import { pruneUploads, uploadsOf } from '../store/files';
import { pruneLoose } from '../store/loose-uploads';
import { oldestOpenRun } from '../store/pruning';

/** A file that a document has ever held stays, since history shows it. */
export async function pruneFiles(core: Core, signal: AbortSignal): Promise<void> {
  const { committer, database, files, limits } = core;
  const idleSince = Math.max(0, core.now() - limits.partialUploadDays * DAY);
  await files.abandonIdle(idleSince);

  // An email that can still be sent may have been given a file that no document holds.
  const open = await oldestOpenRun(database.reader);
  const needed = open ? Date.parse(open) - DAY : Infinity;
  const time = Math.max(0, Math.min(core.now() - limits.unusedFileDays * DAY, needed));
  const before = new Date(time).toISOString();
  for (let next: string | undefined = ''; next !== undefined && !signal.aborted;) {
    const after: string = next;
    next = await committer.write(({ sql }) => pruneUploads(sql, after, before));
  }

  await committer.write(({ sql }) => pruneLoose(sql, new Date(idleSince).toISOString()));

  // Content goes only after its rows, so that a crash in between leaves too much, not too little.
  for await (const hash of files.storedBefore(time)) {
    if (signal.aborted) return;
    if ((await uploadsOf(database.reader, hash)).length > 0) continue;
    await committer.write(async ({ sql }) => {
      if ((await uploadsOf(sql, hash)).length === 0) await files.remove(hash);
    });
  }
}
