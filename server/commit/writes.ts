import { audienceOf } from '#shared/access/members';
import type { Host } from '#shared/engine/host';
import type { Outcome, Write } from '#shared/engine/outcome';
import { crudOf } from '#shared/engine/save';
import { typeNamed, type DocumentType } from '#shared/model/app';
import { changesBetween } from '#shared/model/change';
import type { Document } from '#shared/model/document';
import type { HistoryEntry } from '#shared/model/history';
import { Refusal } from '#shared/model/problem';
import { writeState, type Written } from '#shared/replication/write-state';
import { planTimers } from '../schedules/arm';
import { writeRecord } from '../store/documents';
import { addHistory } from '../store/history';
import { setLastNumber } from '../store/sequences';
import type { ServerHost } from './host';
import type { Work } from './plans';
import type { View } from './view';

/** What history says of who made a run's changes, and how. */
export type Author = Omit<HistoryEntry, 'version' | 'kind' | 'at' | 'status' | 'changes'> & {
  /** Set where it is a device's. */
  readonly command?: string;
};

const NO_STATE: Written = { state: new Uint8Array(), update: () => new Uint8Array() };

/**
 * The one path from the engine to the store (G5). All encoding happens here, before the lock is
 * taken; the work that it returns only writes rows.
 */
export async function planWrites(
  view: View,
  host: ServerHost,
  { writes, numbers }: Pick<Outcome, 'writes' | 'numbers'>,
  author: Author,
): Promise<Work<void>> {
  const steps: Work<void>[] = [];
  for (const write of writes) steps.push(await planWrite(view, host, write, author));
  steps.push(await host.server.files.planWrites(writes));
  return async (transaction) => {
    for (const step of steps) await step(transaction);
    for (const [name, last] of numbers) await setLastNumber(transaction.sql, name, last);
  };
}

async function planWrite(
  view: View,
  host: Host,
  write: Write,
  author: Author,
): Promise<Work<void>> {
  view.written.add(write.id);
  const before = await view.record(write.id);
  const document = write.after ?? remainsOf(write.before as Document, host.now);
  const type = typeNamed(host.app, document.type);

  const json = JSON.stringify(document.fields);
  const comments = document.comments ? JSON.stringify(document.comments) : '';
  if (Buffer.byteLength(json) + Buffer.byteLength(comments) > host.limits.documentBytes) {
    const message = `A document may hold at most ${host.limits.documentBytes} bytes.`;
    throw new Refusal('too_large', message);
  }
  const previous = before && { state: before.state, values: before.document.fields };
  const clientIds = view.config.clientIds.get(type.name) ?? new Map();
  const { state, update } = write.after
    ? writeState(previous, document.fields, type.fields, clientIds)
    : NO_STATE;
  const audience = write.after ? [...audienceOf(type, document)] : [];
  const isNewVersion = document.version !== write.before?.version;
  const entry = isNewVersion && entryFor(type, write, document, author);
  const timers = planTimers(host.app, type, write);

  return async (transaction) => {
    const after = { document, deleted: !write.after, seq: transaction.nextSeq(), audience, state };
    const { sql } = transaction;
    await Promise.all([
      writeRecord(sql, before, after, json),
      entry && addHistory(sql, write.id, entry),
    ]);
    for (const arm of timers) await arm(sql);
    transaction.announce({ before, after, update });
  };
}

function remainsOf(document: Document, now: string): Document {
  const version = document.version + 1;
  return {
    ...document,
    version,
    updatedAt: now,
    fields: {},
    members: undefined,
    comments: undefined,
  };
}

function entryFor(
  type: DocumentType,
  { before, after }: Write,
  { version, updatedAt, status }: Document,
  author: Author,
): HistoryEntry {
  return {
    version,
    kind: crudOf(before, after),
    at: updatedAt,
    status: status === before?.status ? undefined : { old: before?.status ?? null, new: status },
    changes: after ? changesBetween(type.fields, before?.fields ?? {}, after.fields) : [],
    ...author,
  };
}
