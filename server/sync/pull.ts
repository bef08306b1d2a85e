import type { Verdict } from '#shared/model/command';
import type { Cursor, Frame, TypeCursor } from '#shared/protocol/messages';
import { changedDocuments } from '../store/changes';
import type { Connection } from '../store/database';
import { findRecord } from '../store/documents';
import type { Head } from '../store/head';
import { entriesSince } from '../store/inbox';
import { answersSince } from '../store/receipts';
import { lastRestore } from '../store/restores';
import { editionOf, peopleOf } from './edition';
import { FrameBuilder } from './frame-builder';
import { hashOf } from './hash';
import type { Reader } from './reader';
import { missingFrom, resume } from './rounds';
import type { Selection } from './selection';

export interface Pull {
  readonly reader: Reader;
  readonly device: string;
  readonly cursor: Cursor | undefined;
  /** Verdicts to repeat, because their commands came again. */
  readonly resent: readonly Verdict[];
  /** Counts frames, so that each type in turn goes first and every list fills from the start. */
  readonly turn: number;
}

/** The next frame for a device that is behind. `sql` must be a snapshot, and `head` its head. */
export async function pull(
  sql: Connection,
  head: Head,
  { reader, device, resent, turn, ...held }: Pull,
): Promise<Frame & { cursor: Cursor }> {
  const { user, config } = reader;
  const known = held.cursor?.epoch === head.epoch ? held.cursor : undefined;
  const frame = new FrameBuilder(reader);

  const since = known?.personal ?? 0;
  // Whatever verdict a restored server still has from before that point, the device has had.
  const heard = held.cursor?.personal ?? 0;
  const verdicts = await answersSince<Verdict>(sql, { username: user.username, device }, heard);
  frame.verdicts.push(...verdicts, ...resent);
  // With its own document beside it, a verdict can replace its prediction without a flicker.
  for (const id of new Set(frame.verdicts.map((verdict) => verdict.document))) {
    frame.addDocument(id, await findRecord(sql, id));
  }
  const inbox = await entriesSince(sql, user.username, since);
  for (const record of inbox.records) frame.addInbox(record);

  const selections = [...reader.selections.values()];
  selections.push(...selections.splice(0, turn % selections.length));
  const types: Cursor['types'] = {};
  for (const selection of selections) {
    const start = await resume(sql, head, reader, selection, known?.types[selection.type.name]);
    types[selection.type.name] = { ...start, seq: await fill(sql, head, frame, selection, start) };
  }

  const { hash, people } = peopleOf(config);
  const cursor = {
    epoch: head.epoch,
    edition: editionOf(config.app).key,
    people: hashOf([hash, user]),
    personal: inbox.next ?? head.seq,
    types,
  };
  const isComplete = !inbox.next && Object.values(types).every(({ seq }) => seq === head.seq);
  return {
    ...frame.build(),
    ...(cursor.people !== known?.people && { user, people }),
    ...(isComplete && { complete: true }),
    ...(held.cursor && !known && { restoredTo: (await lastRestore(sql))?.backupAt }),
    cursor,
  };
}

/** Adds a type's changes while there is room, and returns how far that took the device. */
async function fill(
  sql: Connection,
  head: Head,
  frame: FrameBuilder,
  selection: Selection,
  cursor: TypeCursor,
): Promise<number> {
  const { from, seq: after } = cursor;
  const limit = frame.room;
  if (after === head.seq || limit === 0) return after;

  const missing = missingFrom(frame.reader, selection, cursor);
  const changed = await changedDocuments(sql, { ...missing, after, from, limit });
  let reached = after;
  for (let rest = changed; rest.length > 0;) {
    if (frame.room === 0) return reached;
    // All that fit are read together, and so share a round trip.
    const fitting = frame.fitting(rest);
    const records = await Promise.all(fitting.map(({ id }) => findRecord(sql, id)));
    fitting.forEach(({ id }, index) => frame.addDocument(id, records[index]));
    reached = fitting.at(-1)?.seq ?? reached;
    rest = rest.slice(fitting.length);
  }
  return changed.length < limit ? head.seq : reached;
}
