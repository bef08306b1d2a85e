import { randomUUID } from 'node:crypto';
import { Refusal } from '#shared/model/problem';
import type { Core } from '../core';
import type { Pass } from './pass';
import type { Upload } from './upload';

const MAX_PER_USER = 3;
const IDLE_MILLISECONDS = 60 * 60_000;

/** A file that a user has uploaded to preview and then import. */
export interface Held {
  readonly username: string;
  readonly upload: Upload;
  readonly timer: NodeJS.Timeout;
  pass?: Pass;
  /** Set once the pass is the import itself, which is done once. */
  isWriting?: boolean;
}

/** Holds uploads only while they are in use, and apart from other files: they may have passwords. */
export class Desk {
  readonly #held = new Map<string, Held>();

  constructor(readonly core: Core) {}

  /** A user's oldest files make room, so that nobody can fill the disk. */
  async add(username: string, receive: () => Promise<Upload>): Promise<string> {
    const own = [...this.#held].filter(([, held]) => held.username === username);
    if (own.length >= MAX_PER_USER) {
      const [oldest] = own.find(([, held]) => !isUnderWay(held)) ?? [];
      if (!oldest) throw new Refusal('conflict', 'Wait until one of your imports has finished.');
      await this.remove(oldest);
    }
    const upload = await receive();
    const id = `${this.core.cluster.id}.${randomUUID()}`;
    const timer = setInterval(
      () => this.release(id).catch(this.core.report),
      IDLE_MILLISECONDS,
    ).unref();
    this.#held.set(id, { username, upload, timer });
    return id;
  }

  /** Whether a file is with another server that is still there. */
  async isElsewhere(id: string): Promise<boolean> {
    const { cluster } = this.core;
    const [server = ''] = id.split('.');
    return server !== cluster.id && (await cluster.servers()).includes(server);
  }

  find(username: string, id: string): Held {
    const held = this.#held.get(id);
    if (held?.username !== username) {
      throw new Refusal('not_found', 'The server no longer has this file. Choose it again.');
    }
    held.timer.refresh();
    return held;
  }

  /** An import that is under way goes on, with nobody watching. */
  async release(id: string): Promise<void> {
    const held = this.#held.get(id);
    if (held?.isWriting) await held.pass?.ended;
    await this.remove(id);
  }

  async remove(id: string): Promise<void> {
    const held = this.#held.get(id);
    this.#held.delete(id);
    clearInterval(held?.timer);
    await held?.pass?.close();
    await held?.upload.remove();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#held.keys()].map((id) => this.remove(id)));
  }
}

function isUnderWay({ isWriting, pass }: Held): boolean {
  return isWriting === true && pass?.state.state === 'running';
}
