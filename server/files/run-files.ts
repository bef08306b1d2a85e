import { hash as hashOf } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { RuleFiles } from '#shared/engine/host';
import type { Write } from '#shared/engine/outcome';
import { fileTooLarge, type FileValue } from '#shared/files/file';
import { filesAdded, type HeldFile } from '#shared/files/held';
import { typeNamed } from '#shared/model/app';
import { SYSTEM_USER } from '#shared/model/user';
import type { Work } from '../commit/plans';
import type { View } from '../commit/view';
import type { Core } from '../core';
import { holdingsIn, uploadsOf, writeHolding, writeUpload } from '../store/files';
import type { Place, Source } from '../store/files';
import { putFile } from './put-file';

const MADE: Source = { uploader: SYSTEM_USER.username, isWhole: true };
const NEVER_SENT: Source = { ...MADE, isWhole: false };

/**
 * The files of one attempt at a run. Each place that gets a file also gets the upload that it rests
 * on, so a promise stays a promise wherever rules copy it (G6).
 */
export class RunFiles implements RuleFiles {
  /** The files that the run's command brings in, by hash. */
  readonly brought = new Map<string, Source>();
  readonly #made = new Map<string, Uint8Array>();

  constructor(
    readonly core: Core,
    readonly view: View,
    readonly now: string,
  ) {}

  add(bytes: Uint8Array, { name, type }: Pick<FileValue, 'name' | 'type'>): FileValue {
    const { fileBytes } = this.core.limits;
    if (bytes.length > fileBytes) throw fileTooLarge(fileBytes);
    const hash = hashOf('sha256', bytes);
    this.#made.set(hash, bytes);
    return { hash, name, type, size: bytes.length };
  }

  async read(hash: string, document?: string): Promise<Uint8Array | undefined> {
    if (this.#made.has(hash)) return this.#made.get(hash);
    const content = (await this.isWhole(hash, document)) && (await this.core.files.find(hash));
    return content ? buffer(content.stream()) : undefined;
  }

  async isWhole(hash: string, document?: string, path?: string): Promise<boolean> {
    return (await this.#sourceOf(hash, document, path)).isWhole;
  }

  async uploaderOf(hash: string, document?: string): Promise<string> {
    return (await this.#sourceOf(hash, document)).uploader;
  }

  /** Puts what rules have made on disk. The work that it returns only writes rows. */
  async planWrites(writes: readonly Write[]): Promise<Work<void>> {
    const { files } = this.core;
    for (const [hash, bytes] of this.#made) {
      await putFile(files, { hash, bytes: Readable.from([bytes]) });
    }
    const steps: Work<void>[] = [];
    for (const { id, before, after } of writes) {
      if (!after) continue;
      const type = typeNamed(this.view.config.app, after.type);
      for (const file of filesAdded(type, before?.fields ?? {}, after.fields)) {
        const source = await this.#sourceOf(file.hash, id);
        steps.push(this.hold(file, { kind: 'document', holder: id }, source));
      }
    }
    return async (transaction) => {
      for (const hash of this.#made.keys()) {
        await writeUpload(transaction.sql, hash, MADE, this.now);
      }
      for (const step of steps) await step(transaction);
    };
  }

  hold({ hash, path }: HeldFile, holder: Omit<Place, 'path'>, { uploader }: Source): Work<void> {
    return async ({ sql }) => {
      await writeUpload(sql, hash, { uploader, isWhole: false }, this.now);
      await writeHolding(sql, hash, { ...holder, path, uploader });
    };
  }

  /** Nobody can tell where a rule took a value from, so where it might be a promise, it is one. */
  async #sourceOf(hash: string, holder?: string, path?: string): Promise<Source> {
    const known = this.#made.has(hash) ? MADE : this.brought.get(hash);
    if (known) return known;
    const { sql } = this.view;
    const nearby = holder ? await holdingsIn(sql, hash, { kind: 'document', holder }) : [];
    const sources = nearby.length > 0 ? nearby : await uploadsOf(sql, hash);
    const exact = nearby.find((holding) => holding.path === path);
    return exact ?? sources.find(({ isWhole }) => !isWhole) ?? sources[0] ?? NEVER_SENT;
  }
}
