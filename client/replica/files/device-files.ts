import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { Semaphore } from 'async-mutex';
import { fileTooLarge, mediaType, SAFE_IMAGES, UNKNOWN_TYPE } from '#shared/files/file';
import type { FileValue } from '#shared/files/file';
import { DEFAULT_LIMITS } from '#shared/model/limits';
import { NoConnection, request } from '../../session/api';
import type { Content } from '../database';
import type { Device } from '../device';

const SLICE_BYTES = 1024 * 1024;

/** A browser has six connections to a server, and the rest of the app needs some. */
const downloads = new Semaphore(2);

/** Patient enough for a line of 10 kB a second. */
function deadlineFor({ size }: FileValue): AbortSignal {
  return AbortSignal.timeout(30_000 + Math.round(size / 10));
}

/** In slices, so that the page stays alive. The browser's own digest needs a secure page. */
async function hashOf(blob: Blob): Promise<string> {
  const digest = sha256.create();
  for (let at = 0; at < blob.size; at += SLICE_BYTES) {
    digest.update(new Uint8Array(await blob.slice(at, at + SLICE_BYTES).arrayBuffer()));
  }
  return bytesToHex(digest.digest());
}

/** A copy is opened under the app's own origin, so it must never pass for a page or a script. */
function inert(blob: Blob): Blob {
  return new Blob([blob], { type: SAFE_IMAGES.includes(blob.type) ? blob.type : UNKNOWN_TYPE });
}

/** The content of files: from the device where it has them, and otherwise from the server. */
export class DeviceFiles {
  constructor(
    readonly device: Device,
    readonly token: string | undefined,
  ) {}

  /** Resolves once the file is on the device's disk, and rejects if there is no room (G1). */
  async add(file: File, thumbnail?: Blob): Promise<FileValue> {
    if (file.size > DEFAULT_LIMITS.fileBytes) throw fileTooLarge(DEFAULT_LIMITS.fileBytes);
    const hash = await hashOf(file);
    await this.keep({ hash, blob: inert(file), thumbnail });
    const name = file.name.toWellFormed().replace(/\p{Cc}/gu, ' ') || 'Unnamed';
    const type = mediaType.safeParse(file.type).data ?? UNKNOWN_TYPE;
    return { hash, name, type, size: file.size };
  }

  async keep(content: Content): Promise<void> {
    const { database } = this.device.mirror;
    const copy = { hash: content.hash, size: content.blob.size, usedAt: this.device.now() };
    await database.transaction('rw', database.copies, database.contents, () =>
      Promise.all([database.copies.put(copy), database.contents.put(content)]),
    );
  }

  async find(hash: string): Promise<Content | undefined> {
    const { database } = this.device.mirror;
    const content = await database.contents.get(hash);
    // A full disk must not keep a file from being seen.
    database.copies.update(hash, { usedAt: this.device.now() }).catch(() => undefined);
    return content;
  }

  /** Undefined while the file has not reached the server. */
  async open(file: FileValue): Promise<Content | undefined> {
    const { hash } = file;
    const held = await this.find(hash);
    if (held || !(await this.hasArrived(hash))) return held;
    const content = { hash, blob: await downloads.runExclusive(() => this.#download(file)) };
    await this.keep(content).catch(this.device.report);
    return content;
  }

  async hasArrived(hash: string): Promise<boolean> {
    const { token } = this;
    return (await request<{ isWhole: boolean }>(`/files/${hash}/state`, { token })).isWhole;
  }

  /** The hash tells the file from a part of it, and from a Wi-Fi portal's page. */
  async #download(file: FileValue): Promise<Blob> {
    const headers = { Authorization: `Bearer ${this.token}` };
    const blob = await fetch(`/api/files/${file.hash}`, { headers, signal: deadlineFor(file) })
      .then((response) => response.blob())
      .catch(() => undefined);
    if (blob && (await hashOf(blob)) === file.hash) return inert(blob);
    throw new NoConnection();
  }
}
