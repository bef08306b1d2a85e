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
    await database.write(['copies', 'contents'], ({ copies, contents }) =>
      Promise.all([copies.put(copy), contents.put(content)]),
    );
  }

  async find(hash: string): Promise<Content | undefined> {
    const content = await this.device.mirror.database.content(hash);
    // A full disk must not keep a file from being seen.
    this.#noteUse(hash).catch(() => undefined);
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

  #noteUse(hash: string): Promise<void> {
    return this.device.mirror.database.write(['copies'], async ({ copies }) => {
      const copy = await copies.get(hash);
      if (copy) await copies.put({ ...copy, usedAt: this.device.now() });
    });
  }
}
