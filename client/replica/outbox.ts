import { deepEqual } from 'fast-equals';
import { v7 as uuid } from 'uuid';
import type { Command } from '#shared/model/command';
import { linesOf, type Json } from '#shared/model/document';
import type { InboxEntry } from '#shared/model/inbox';
import type { Draft, OutboxItem, Tables } from './database';
import type { Device } from './device';
import { hashesAdded, oweFiles } from './files/owed';

export type Unsent = Omit<OutboxItem, 'position'>;

/** A command before the outbox has given it an id, a time and its place among the others. */
export type Intent = Omit<Command, 'id' | 'after'>;

/** Collects commands that go to the outbox together, each knowing which it must wait for. */
export class Batch {
  readonly items: Unsent[] = [];

  constructor(readonly device: Device) {}

  /** An aside holds up no other command, and waits for none. */
  add(intent: Intent, isAside = intent.kind === 'comment'): Command {
    const { mirror, prediction } = this.device;
    const concerned = new Set([
      intent.document,
      ...Object.values(intent.fields ?? {}).flatMap(textsIn),
    ]);
    const latest = new Map<string, string>();
    for (const { command, isAside: isSkipped } of [...mirror.outbox, ...this.items]) {
      // A comment needs only that its document exists.
      const isAwaited = isAside
        ? intent.kind === 'comment' && command.kind === 'create'
        : !isSkipped;
      if (isAwaited && concerned.has(command.document)) latest.set(command.document, command.id);
    }
    const command = {
      deviceTime: new Date(this.device.now()).toISOString(),
      ...intent,
      id: uuid(),
      title: intent.title?.slice(0, 200),
      after: latest.size === 0 ? undefined : [...latest.values()],
    };
    // Just after a restore, a document may still be from a round of the epoch before.
    const round = mirror.confirmed.pageOf(intent.document)?.round;
    const epoch = round?.split(' ')[0] ?? mirror.progress.cursor?.epoch;
    this.items.push({ command, isAside, epoch, copy: prediction.confirmed(intent.document) });
    return command;
  }

  /** Sends again, in their order, the commands that were only waiting for an entry to be settled. */
  release(id: string, inbox: readonly InboxEntry[]): void {
    const released = new Set([id]);
    for (const { id: waiting, command, problem } of inbox) {
      if (problem?.code !== 'waiting' || !command.after?.some((it) => released.has(it))) continue;
      released.add(waiting);
      this.add({ ...command, supersedes: waiting });
    }
  }

  async store(): Promise<void> {
    const { database } = this.device.mirror;
    await database.transaction('rw', database.outbox, database.owed, (it) => this.#queue(it));
  }

  /**
   * One transaction, so that a draft is never both sent and kept, nor neither (G1). False, with
   * nothing stored, if another tab has changed the draft since this one read it.
   */
  async storeInPlaceOf(document: string, draft: Draft | undefined): Promise<boolean> {
    const { mirror } = this.device;
    const { outbox, owed, drafts } = mirror.database;
    const queued = await mirror.database.transaction('rw', outbox, owed, drafts, async (tables) => {
      if (!deepEqual(await tables.drafts.get(document), draft)) return undefined;
      if (draft) await tables.drafts.delete(document);
      return this.#queue(tables);
    });
    if (!queued) return false;
    const owesFiles = queued.some(({ command }) => hashesAdded(command).length > 0);
    if (!owesFiles) mirror.noteWork(document, undefined, queued);
    return true;
  }

  async #queue(tables: Tables): Promise<OutboxItem[]> {
    const last = await tables.outbox.bulkAdd(this.items);
    for (const { command } of this.items) await oweFiles(tables, command);
    const first = last - this.items.length + 1;
    return this.items.map((item, index) => ({ ...item, position: first + index }));
  }
}

/** Any of these may be the id of a document that is itself still in the outbox. */
function textsIn(value: Json): string[] {
  if (typeof value === 'string') return [value];
  return linesOf(value).flatMap((line) => Object.values(line).flatMap(textsIn));
}

/** The entries that nothing in the outbox settles yet, oldest first. */
export function openEntries({ mirror }: Device): InboxEntry[] {
  const superseded = new Set(mirror.outbox.map(({ command }) => command.supersedes));
  return mirror.inbox
    .filter(({ id }) => !superseded.has(id))
    .sort((a, b) => a.position - b.position);
}
