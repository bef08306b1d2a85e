import type { FileValue } from '#shared/files/file';
import type { Content } from '../replica/database';
import { describe, download, hasArrived, inert } from '../replica/files/content';
import { request } from '../session/api';
import type { FormFiles } from '../session/form-source';

/** A visitor's files go straight to the server, and copies last as long as the page. */
export class VisitFiles implements FormFiles {
  readonly #contents = new Map<string, Content>();

  constructor(readonly token: string) {}

  async add(file: File, thumbnail?: Blob): Promise<FileValue> {
    const value = await describe(file);
    const call = { method: 'POST', body: file, token: this.token } as const;
    await request(`/files?${new URLSearchParams({ name: value.name })}`, call);
    await this.keep({ hash: value.hash, blob: inert(file), thumbnail });
    return value;
  }

  async keep(content: Content): Promise<void> {
    this.#contents.set(content.hash, content);
  }

  async find(hash: string): Promise<Content | undefined> {
    return this.#contents.get(hash);
  }

  async open(file: FileValue): Promise<Content | undefined> {
    const { hash } = file;
    if (!this.#contents.has(hash) && (await this.hasArrived(hash))) {
      await this.keep({ hash, blob: await download(file, this.token) });
    }
    return this.find(hash);
  }

  hasArrived(hash: string): Promise<boolean> {
    return hasArrived(hash, this.token);
  }
}
