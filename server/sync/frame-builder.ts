import type { Verdict } from '#shared/model/command';
import type { InboxEntry } from '#shared/model/inbox';
import type { Delta, Frame, Whole } from '#shared/protocol/messages';
import type { DocumentChange } from '../commit/transaction';
import type { DocumentRecord } from '../store/documents';
import type { InboxRecord } from '../store/inbox';
import type { Reader } from './reader';

/** Small enough to arrive whole over a poor link before y-websocket gives up on the socket. */
export const FRAME_DOCUMENTS = 200;
const FRAME_STATE_BYTES = 200_000;

/** Gathers what one device is to be told at once. */
export class FrameBuilder {
  readonly verdicts: Verdict[] = [];
  readonly #wholes = new Map<string, Whole>();
  readonly #removed = new Set<string>();
  readonly #deltas: Delta[] = [];
  readonly #inbox = new Map<string, InboxEntry>();
  readonly #settled: string[] = [];
  #bytes = 0;

  constructor(readonly reader: Reader) {}

  get room(): number {
    if (this.#bytes > FRAME_STATE_BYTES) return 0;
    return Math.max(
      0,
      FRAME_DOCUMENTS - this.#wholes.size - this.#deltas.length - this.#removed.size,
    );
  }

  /** The first of these, up to the one that would fill the frame. */
  fitting<Sized extends { bytes: number }>(documents: readonly Sized[]): Sized[] {
    let total = this.#bytes;
    const last = documents.findIndex(({ bytes }) => (total += bytes) > FRAME_STATE_BYTES);
    return documents.slice(0, last === -1 ? undefined : last + 1);
  }

  /** Sends a document whole, or tells the device to drop it. */
  addDocument(id: string, record: DocumentRecord | undefined): void {
    const rights = this.reader.rightsTo(record);
    if (record && rights) {
      this.#wholes.set(id, this.reader.whole(record, rights));
      this.#removed.delete(id);
      this.#bytes += record.state.length;
    } else {
      this.#removed.add(id);
      this.#wholes.delete(id);
    }
  }

  /** For a device that is caught up. It gets a delta if it has the version before, as it sees it. */
  addChange(change: DocumentChange, mayLackIt: boolean): void {
    const { id } = change.after.document;
    const before = this.reader.rightsTo(change.before);
    const after = this.reader.rightsTo(change.after);
    if (!before && !after) return;
    // A device applies deltas first, so none may follow a whole or a removal in one frame.
    const isReplaced = this.#wholes.has(id) || this.#removed.has(id);
    const [old, next] = [change.before?.document, change.after.document];
    // Comments are no part of the Yjs state, so a new one travels only with the whole.
    const isNextVersion =
      next.version !== old?.version && next.comments?.length === old?.comments?.length;
    if (after && after.viewKey === before?.viewKey && isNextVersion && !isReplaced && !mayLackIt) {
      const delta = this.reader.delta(change, after);
      this.#deltas.push(delta);
      this.#bytes += delta.update.length;
    } else {
      this.addDocument(id, change.after);
    }
  }

  addInbox({ entry, settledBy }: InboxRecord): void {
    if (settledBy === null) {
      this.#inbox.set(entry.id, entry);
    } else {
      this.#inbox.delete(entry.id);
      this.#settled.push(entry.id);
    }
  }

  /** Leaves out what is empty. */
  build(): Frame {
    const lists = {
      wholes: [...this.#wholes.values()],
      deltas: this.#deltas,
      removed: [...this.#removed],
      verdicts: this.verdicts,
      inbox: [...this.#inbox.values()],
      settled: this.#settled,
    };
    return Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0));
  }
}
