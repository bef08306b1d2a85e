import type { FileValue } from '#shared/files/file';
import type { Content } from '../database';
import type { Device } from '../device';
import { describe, download, hasArrived, inert } from './content';

/** The content of files: from the device where it has them, and otherwise from the server. */
export class DeviceFiles {
  constructor(
    readonly device: Device,
    readonly token: string | undefined,
  ) {}

  /** Resolves once the file is on the device's disk, and rejects if there is no room (G1). */
  async add(file: File, thumbnail?: Blob): Promise<FileValue> {
    const value = await describe(file);
    await this.keep({ hash: value.hash, blob: inert(file), thumbnail });
    return value;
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
    const content = { hash, blob: await download(file, this.token) };
    await this.keep(content).catch(this.device.report);
    return content;
  }

  hasArrived(hash: string): Promise<boolean> {
    return hasArrived(hash, this.token);
  }
}
