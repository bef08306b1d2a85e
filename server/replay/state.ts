import type { ParkedReplay, RestoreState, Stray } from '#shared/model/backup';
import { labelOf } from '#shared/model/names';
import type { Core } from '../core';
import { findEntry } from '../store/inbox';
import { countReplays, firstReplays } from '../store/replays';
import { countWithheld, lastRestore, withheldRuns } from '../store/restores';
import { openStrays } from './strays';

const MAX_LISTED = 50;

/** For admins only: it names every user's work. */
export async function restoreState(core: Core): Promise<RestoreState> {
  const { reader } = core.database;
  const strays = new Map<string, Stray>();
  for await (const stray of openStrays(reader)) {
    if (strays.set(stray.document.id, stray).size === MAX_LISTED) break;
  }
  return {
    restore: (await lastRestore(reader)) ?? null,
    runs: { count: await countWithheld(reader), first: await withheldRuns(reader, MAX_LISTED) },
    replays: { count: await countReplays(reader), first: await parkedReplays(core) },
    strays: [...strays.values()],
  };
}

async function parkedReplays({ committer, database }: Core): Promise<ParkedReplay[]> {
  const parked: ParkedReplay[] = [];
  for (const { id, obstacle } of await firstReplays(database.reader, MAX_LISTED)) {
    const { entry } = (await findEntry(database.reader, id)) ?? {};
    if (!entry) continue;
    const { user, at, command, problem } = entry;
    const type = committer.config.app.types.get(command.type);
    const asked = type?.actions.get(command.action ?? '')?.label ?? labelOf({ name: command.kind });
    const title = `${asked}: ${command.title ?? type?.label ?? command.type}`;
    parked.push({ id, user, at, title, obstacle, reason: problem?.message ?? '' });
  }
  return parked;
}
