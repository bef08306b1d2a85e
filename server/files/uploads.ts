import { hash as hashOf, randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { fileTooLarge, type FileValue } from '#shared/files/file';
import type { UploadState } from '#shared/files/schemas';
import { Refusal } from '#shared/model/problem';
import type { Core } from '../core';
import { wakeDeliveries } from '../queue/control';
import { findUpload, writeUpload } from '../store/files';
import { deleteLoose, isAccountedFor, looseBytesBeside, writeLoose } from '../store/loose-uploads';
import type { LooseUpload } from '../store/loose-uploads';
import { timestamp } from '../timestamp';
import { atMost } from './at-most';

export interface Part {
  readonly uploader: string;
  readonly hash: string;
  /** Of the whole file. */
  readonly size: number;
  readonly offset: number;
}

/**
 * Takes files in. Nobody is spared an upload because someone else has made it, or a hash would be
 * enough to read a file, and to learn that the server has it (G6).
 */
export class Uploads {
  readonly #underWay = new Map<string, { body: Readable; done: Promise<unknown> }>();

  constructor(readonly core: Core) {}

  async stateOf(uploader: string, hash: string): Promise<UploadState> {
    const { database, files } = this.core;
    const upload = await findUpload(database.reader, hash, uploader);
    const content = upload?.isWhole ? await files.find(hash) : undefined;
    if (content) return { received: content.size, isWhole: true };
    return { received: await files.received(nameOf(uploader, hash)), isWhole: false };
  }

  /** A part ends any earlier one of its upload, whose sender may be long gone without a word. */
  async receivePart(part: Part, body: Readable): Promise<UploadState> {
    const { fileBytes } = this.core.limits;
    if (part.size > fileBytes) throw fileTooLarge(fileBytes);
    const name = nameOf(part.uploader, part.hash);
    const earlier = this.#underWay.get(name);
    earlier?.body.destroy();
    const done = Promise.allSettled([earlier?.done]).then(() => this.#append(name, part, body));
    this.#underWay.set(name, { body, done });
    try {
      return await done;
    } finally {
      if (this.#underWay.get(name)?.done === done) this.#underWay.delete(name);
    }
  }

  async receiveWhole(
    uploader: string,
    body: IncomingMessage,
  ): Promise<Pick<FileValue, 'hash' | 'size'>> {
    const { files, limits } = this.core;
    const name = randomUUID();
    const stated = Number(body.headers['content-length'] ?? Infinity);
    const room = { uploader, name, size: Math.min(stated, limits.fileBytes) };
    await this.#reserve(room);
    try {
      await files.write(name, 0, atMost(limits.fileBytes, body, fileTooLarge(limits.fileBytes)));
      const size = await files.received(name);
      const hash = (await files.finish(name)) as string;
      await this.#record({ uploader, name: hash, size });
      return { hash, size };
    } finally {
      await files.abandon(name);
      await this.#release(room);
    }
  }

  async #append(name: string, part: Part, body: Readable): Promise<UploadState> {
    const { uploader, hash, size, offset } = part;
    const { files } = this.core;
    const before = await this.stateOf(uploader, hash);
    if (before.isWhole) return before;
    if (offset > Math.min(before.received, size)) {
      throw new Refusal('conflict', `The server has only ${before.received} bytes of this file.`);
    }
    const room = { uploader, name: hash, size };
    await this.#reserve(room);
    const tooLong = new Refusal('invalid', `The part goes past the file's size of ${size} bytes.`);
    await files.write(name, offset, atMost(size - offset, body, tooLong));
    const received = await files.received(name);
    if (received < size) return { received, isWhole: false };

    if (!(await files.finish(name, hash))) {
      await this.#release(room);
      throw new Refusal('invalid', 'The bytes do not match the hash. Send the file again.');
    }
    await this.#record(room);
    return { received, isWhole: true };
  }

  /** A file that a document names needs no room, so the limit never stops a device's work (G12). */
  async #reserve(upload: LooseUpload): Promise<void> {
    const { committer, database, limits } = this.core;
    if (await isAccountedFor(database.reader, upload)) return;
    const hasRoom = await committer.write(async ({ sql }) => {
      const fits = (await looseBytesBeside(sql, upload)) + upload.size <= limits.unattachedBytes;
      if (fits) await writeLoose(sql, upload, timestamp(this.core));
      return fits;
    });
    if (hasRoom) return;
    throw new Refusal(
      'too_large',
      `Your uploads that are in no document may hold at most ${limits.unattachedBytes} bytes. Put them in documents, or ask an admin to raise the limit.`,
    );
  }

  #release(upload: LooseUpload): Promise<void> {
    return this.core.committer.write(({ sql }) => deleteLoose(sql, upload));
  }

  async #record(upload: LooseUpload): Promise<void> {
    const { uploader, name: hash } = upload;
    const { committer, files } = this.core;
    await committer.write(async (transaction) => {
      const at = timestamp(this.core);
      await writeUpload(transaction.sql, hash, { uploader, isWhole: true }, at);
      await writeLoose(transaction.sql, upload, at);
      await wakeDeliveries(transaction, 'email', hash);
    });
    // Pruning looks for that row under the lock, so content that is there now stays.
    if (!(await files.find(hash))) throw new Error('A file was pruned as it arrived.');
  }
}

function nameOf(uploader: string, hash: string): string {
  return hashOf('sha256', `${hash} ${uploader}`);
}
