import * as decoding from 'lib0/decoding';
import * as encoding from 'lib0/encoding';
import * as awareness from 'y-protocols/awareness';
import * as sync from 'y-protocols/sync';
import * as Y from 'yjs';
import { YJS_AWARENESS, YJS_SYNC } from '#shared/protocol/codec';
import { CLOSE } from '#shared/protocol/messages';
import type { Core } from '../core';
import { draftUpdatesSince } from '../store/draft';
import { readHead } from '../store/head';
import { Link, type Socket } from '../sync/link';
import { Gate, MAX_DRAFT_BYTES } from './gate';
import { appendToDraft } from './stored';

const GOING_AWAY = 1001;

/** The origin of what another server tells, and the most bytes that one can. */
const ELSEWHERE = 'elsewhere';
const LARGEST_PRESENCE = 5_000;

interface Member {
  readonly link: Link;
  /** The awareness clients that this socket speaks for. */
  readonly clients: Set<number>;
  /** Its messages are handled one after another. */
  handling: Promise<void>;
  /** Ends when the member's latest change has been written. */
  stored?: Promise<void>;
}

function message(kind: number, write: (encoder: encoding.Encoder) => void): Uint8Array {
  return encoding.encode((encoder) => {
    encoding.writeVarUint(encoder, kind);
    write(encoder);
  });
}

/**
 * The stock y-websocket room in which admins edit the draft. An update goes to the store first, and
 * reaches the room's own doc and the other admins only from there (G3).
 */
export class Room {
  readonly #core: Core;
  readonly #doc = new Y.Doc();
  readonly #gate = new Gate(this.#doc);
  readonly #awareness = new awareness.Awareness(this.#doc);
  readonly #members = new Set<Member>();
  #seq = 0;
  #reading = Promise.resolve();

  constructor(core: Core) {
    this.#core = core;
    this.#awareness.setLocalState(null);
    this.#awareness.on('update', this.#sharePresence);
    this.#doc.on('update', (update) =>
      this.#tell(message(YJS_SYNC, (it) => sync.writeUpdate(it, update))),
    );
    core.committer.on('commit', this.#hear);
    core.cluster.on('awareness', this.#hearPresence);
  }

  /**
   * `isAdmin` is asked again and again, so that a revoked token or a demotion ends the visit.
   * A device that has a copy of the draft says whose it is by its `identity`.
   */
  join(socket: Socket, username: string, isAdmin: () => Promise<boolean>, identity?: string): void {
    const link = new Link(socket, username, isAdmin, this.#core.report);
    const member: Member = { link, clients: new Set(), handling: Promise.resolve() };
    const handle = (work: () => Promise<void>): void => {
      member.handling = member.handling
        .then(async () => ((await link.isAuthorized()) ? work() : undefined))
        .catch((error) => link.fail(error));
    };
    handle(() => this.#welcome(member, identity));
    socket.on('message', (data) => {
      const release = link.hold(data);
      handle(() => this.#receive(member, data));
      void member.handling.then(() => member.stored).then(release);
    });
    socket.on('close', () => {
      this.#members.delete(member);
      awareness.removeAwarenessStates(this.#awareness, [...member.clients], null);
    });
  }

  async close(): Promise<void> {
    this.#core.committer.off('commit', this.#hear);
    this.#core.cluster.off('awareness', this.#hearPresence);
    for (const { link } of this.#members) link.close(GOING_AWAY, 'The server is stopping.');
    await this.#reading;
    this.#doc.destroy();
  }

  async #welcome(member: Member, identity: string | undefined): Promise<void> {
    // A copy from another installation, or from before a restore, must not merge into this draft.
    const { epoch } = await readHead(this.#core.database.reader);
    if ((identity ?? epoch) !== epoch) return member.link.close(CLOSE.otherDraft, epoch);
    this.#members.add(member);
    await this.#catchUp();
    member.link.post(message(YJS_SYNC, (it) => sync.writeSyncStep1(it, this.#doc)));
    member.link.post(this.#presence([...this.#awareness.getStates().keys()]));
  }

  /** `release` is called once nothing of the message waits any longer. */
  async #receive(member: Member, data: Uint8Array): Promise<void> {
    const { link } = member;
    if (!this.#members.has(member)) return;
    try {
      const decoder = decoding.createDecoder(data);
      const kind = decoding.readVarUint(decoder);
      const step = kind === YJS_SYNC ? decoding.readVarUint(decoder) : undefined;
      const bytes = decoding.readVarUint8Array(decoder);
      if (kind === YJS_AWARENESS) awareness.applyAwarenessUpdate(this.#awareness, bytes, member);
      if (step === undefined) return;
      if (step === sync.messageYjsSyncStep1) {
        await link.send(message(YJS_SYNC, (it) => sync.writeSyncStep2(it, this.#doc, bytes)));
        return;
      }
      const news = this.#gate.admit(bytes);
      if (!news) return;
      member.stored = this.#core.committer
        .write((it) => appendToDraft(it, news))
        .catch((error) => {
          // The gate has taken it as known, and would pass over it when the admin sends it again.
          this.#gate.reset();
          link.fail(error);
        });
    } catch {
      link.close(CLOSE.malformed, 'A message could not be read, or made the draft too large.');
    }
  }

  readonly #hear = (): void => {
    if (this.#members.size > 0) this.#catchUp().catch(this.#core.report);
  };

  #catchUp(): Promise<void> {
    const read = async (): Promise<void> => {
      const updates = await draftUpdatesSince(this.#core.database.reader, this.#seq);
      for (const { link } of this.#members) await link.isAuthorized();
      for (const { seq, bytes } of updates) {
        Y.applyUpdate(this.#doc, bytes);
        this.#seq = seq;
      }
    };
    const reading = this.#reading.then(read);
    this.#reading = reading.catch(() => undefined);
    return reading;
  }

  /** The sender hears it too, and that is what keeps y-websocket from dropping a quiet socket. */
  readonly #sharePresence = (
    changes: Record<'added' | 'updated' | 'removed', number[]>,
    origin: unknown,
  ): void => {
    const { added, updated, removed } = changes;
    if (this.#members.has(origin as Member)) {
      for (const client of [...added, ...updated]) (origin as Member).clients.add(client);
    }
    const clients = [...added, ...updated, ...removed];
    this.#tell(this.#presence(clients));
    // Each server times out for itself those that it has not heard from.
    if (origin === ELSEWHERE || origin === 'timeout') return;
    const update = Buffer.from(awareness.encodeAwarenessUpdate(this.#awareness, clients));
    if (update.length > LARGEST_PRESENCE) return;
    void this.#core.cluster.tell('awareness', update.toString('base64'));
  };

  readonly #hearPresence = (text: string): void => {
    awareness.applyAwarenessUpdate(this.#awareness, Buffer.from(text, 'base64'), ELSEWHERE);
  };

  #presence(clients: number[]): Uint8Array {
    const update = awareness.encodeAwarenessUpdate(this.#awareness, clients);
    return message(YJS_AWARENESS, (it) => encoding.writeVarUint8Array(it, update));
  }

  #tell(data: Uint8Array): void {
    for (const { link } of this.#members) {
      // It connects again, and is then sent only what it lacks.
      const isFarBehind = link.socket.bufferedAmount > MAX_DRAFT_BYTES;
      if (isFarBehind) link.close(GOING_AWAY, 'This connection is too slow.');
      else link.post(data);
    }
  }
}
