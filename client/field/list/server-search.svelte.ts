import type { DocumentType } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import { countOnServer, searchServer, type Asked } from '../server-documents';
import { askedOfServer, sortSource, type Narrowing } from './filter-source';
import type { Order } from './order';

const PAGE = 200;

/** One search of the server, with as many pages as the user has asked for. */
export class ServerSearch {
  documents = $state.raw<readonly Document[]>([]);
  /** By status, over all pages and whichever status is chosen. */
  counts = $state.raw<ReadonlyMap<string, number>>();
  next = $state<string | null>();
  isLoading = $state(true);
  failure = $state<string>();
  readonly #listed: Asked;
  readonly #counted: Asked;

  constructor(
    readonly type: DocumentType,
    narrowing: Narrowing,
    order: Order,
  ) {
    this.#listed = { ...askedOfServer(type, narrowing), sort: sortSource(type, order) };
    this.#counted = askedOfServer(type, { ...narrowing, status: undefined });
  }

  async load(): Promise<void> {
    const { name } = this.type;
    this.isLoading = true;
    this.failure = undefined;
    try {
      const { documents, next } = await searchServer(name, this.#listed, PAGE, this.next);
      this.counts ??= (await countOnServer(name, this.#counted)).byStatus;
      this.documents = [...this.documents, ...documents];
      this.next = next;
    } catch (error) {
      this.failure = (error as Error).message;
    } finally {
      this.isLoading = false;
    }
  }
}
