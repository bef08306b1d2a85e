import * as encoding from 'lib0/encoding';
import { writeSyncStep2 } from 'y-protocols/sync';
import type { Verdict } from '#shared/model/command';
import type { User } from '#shared/model/user';
import { encodeFrame, YJS_SYNC } from '#shared/protocol/codec';
import {
  advance,
  CLOSE,
  COMMAND_WINDOW,
  type Cursor,
  type Frame,
  type Hello,
} from '#shared/protocol/messages';
import { loadConfig } from '../commit/config';
import type { Core } from '../core';
import { readHead } from '../store/head';
import type { Bulletin, Pushed } from './bulletin';
import { editionOf } from './edition';
import { FRAME_DOCUMENTS, FrameBuilder } from './frame-builder';
import { pull } from './pull';
import { Reader } from './reader';
import type { Link } from './link';

/** A reader with more than this unsent gets no live changes. It catches up at its own pace. */
const MAX_BUFFERED_BYTES = 1_000_000;

/** How many commits may wait for one pull to end. */
const MAX_OVERTAKING = 100;

function likenessOf({ outlook }: Reader, { types }: Cursor): string {
  return [outlook, ...Object.keys(types).filter((name) => types[name]?.partial)].join();
}

/** Keeps one device up to date: from the store while it is behind, then from each commit. */
export class Downstream {
  readonly #principal: string;
  #cursor: Cursor | undefined;
  /** Set while the device is caught up, to the point through which it has been sent everything. */
  #live: { reader: Reader; likeness: string; through: number } | undefined;
  #isPulling = false;
  /** A pull must get this far. What comes after is kept for it, or a busy store would outrun it. */
  #mustReach = 0;
  #overtaking: Bulletin[] = [];
  #reader: Reader | undefined;
  #edition: number | undefined;
  #resent: Verdict[] = [];

  constructor(
    readonly core: Core,
    readonly link: Link,
    readonly hello: Hello,
    /** What the device's Y.Doc held when it connected. */
    readonly stateVector: Uint8Array,
    /** Told of each new reader, since its principals decide which commits concern the device. */
    readonly onReader: (user: User) => void,
  ) {
    this.#principal = `user:${link.username}`;
    this.#cursor = hello.cursor;
  }

  /** Leaves live mode. `through` is the last point up to which the device has missed nothing. */
  catchUp(through = this.core.committer.head.seq): void {
    if (this.#live && this.#cursor) {
      this.#cursor = advance(this.#cursor, Math.max(through, this.#live.through));
    }
    this.#live = undefined;
    this.#mustReach = this.core.committer.head.seq;
    if (this.#isPulling) return;
    this.#isPulling = true;
    this.#pull().catch((error) => this.link.fail(error));
  }

  repeat(verdict: Verdict): void {
    if (this.#resent.push(verdict) <= COMMAND_WINDOW) this.catchUp();
    else this.link.close(CLOSE.malformed, 'Too many verdicts are waiting to be read.');
  }

  push(bulletin: Bulletin): void {
    const live = this.#live;
    if (!live) return this.#keep(bulletin);
    if (bulletin.through <= live.through) return;
    if (this.#isBackedUp) return this.catchUp(bulletin.from);

    const encode = (): Pushed => this.#encode(bulletin, live.reader);
    const pushed = bulletin.frameFor(this.#principal, live.likeness, encode);
    if (pushed === 'too much') return this.catchUp(bulletin.from);
    if (pushed === 'nothing') return;
    live.through = bulletin.through;
    this.link.post(pushed);
  }

  /** Time alone can change what an offline filter selects. */
  heartbeat(): void {
    const isCurrent = this.#reader?.isCurrent(this.core.committer.config, this.core.now());
    if (this.#live && !isCurrent) this.catchUp();
    else this.link.post(encodeFrame({}));
  }

  #keep(bulletin: Bulletin): void {
    if (this.#overtaking.length < MAX_OVERTAKING) this.#overtaking.push(bulletin);
    else this.catchUp();
  }

  #encode(bulletin: Bulletin, reader: Reader): Pushed {
    const news = bulletin.newsFor(reader.user, this.hello.device);
    if (news.documents.length > FRAME_DOCUMENTS) return 'too much';
    const frame = new FrameBuilder(reader);
    for (const change of news.documents) {
      if (frame.room === 0) return 'too much';
      const position = this.#cursor?.types[change.after.document.type];
      frame.addChange(change, position?.partial === true);
    }
    for (const record of news.records) {
      if (frame.room === 0) return 'too much';
      frame.addDocument(record.document.id, record);
    }
    frame.verdicts.push(...news.verdicts);
    for (const record of news.inbox) frame.addInbox(record);
    const content = frame.build();
    if (Object.keys(content).length === 0) return 'nothing';
    return encodeFrame({ ...content, through: bulletin.through });
  }

  get #isBackedUp(): boolean {
    return this.link.socket.bufferedAmount > MAX_BUFFERED_BYTES;
  }

  async #pull(): Promise<void> {
    for (let turn = 0; this.link.isOpen; turn += 1) {
      this.#overtaking = [];
      const { frame, reader } = await this.#nextFrame(turn);
      // Asked after the snapshot, so that no frame holds anything from after a revocation.
      if (!(await this.link.isAuthorized())) return;
      this.#cursor = frame.cursor;
      this.#sendEdition(reader);
      const sent = this.link.send(encodeFrame(frame));

      // Nothing may be awaited between this test and going live, or a commit could slip by.
      const through = frame.cursor.personal;
      const isLevel = through >= this.#mustReach && this.#resent.length === 0;
      if (frame.complete && isLevel && !this.#isBackedUp) {
        this.#live = { reader, likeness: likenessOf(reader, frame.cursor), through };
        this.#isPulling = false;
        for (const bulletin of this.#overtaking.splice(0)) this.push(bulletin);
        return;
      }
      await sent;
    }
  }

  #nextFrame(turn: number): Promise<{ frame: Frame & { cursor: Cursor }; reader: Reader }> {
    const { core } = this;
    const known = core.committer.config;
    return core.database.snapshot(async (sql) => {
      const head = await readHead(sql);
      const config = await loadConfig(sql, known, head.config);
      if (!this.#reader?.isCurrent(config, core.now())) {
        const user = config.users.get(this.link.username) as User;
        this.#reader = new Reader(config, user, core.now());
        this.onReader(user);
        // Until now, commits were sorted for it by other principals.
        this.#mustReach = core.committer.head.seq;
      }
      const reader = this.#reader;
      const { device } = this.hello;
      const request = {
        reader,
        device,
        cursor: this.#cursor,
        resent: this.#resent.splice(0),
        turn,
      };
      return { frame: await pull(sql, head, request), reader };
    });
  }

  /** Goes out before the first frame that names it. */
  #sendEdition({ config }: Reader): void {
    const { key, doc } = editionOf(config.app);
    if (key === this.#edition) return;
    this.#edition = key;
    const encoder = encoding.createEncoder();
    encoding.writeVarUint(encoder, YJS_SYNC);
    writeSyncStep2(encoder, doc, this.stateVector);
    this.link.post(encoding.toUint8Array(encoder));
  }
}
