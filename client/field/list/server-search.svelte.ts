import type { Document } from '#shared/model/document';
import { searchServer } from '../server-documents';

const PAGE = 200;

/** One search of the server, with as many pages as the user has asked for. */
export class ServerSearch {
  documents = $state.raw<readonly Document[]>([]);
  next = $state<string | null>();
  isLoading = $state(true);
  failure = $state<string>();

  constructor(
    readonly type: string,
    readonly query: string,
  ) {}

  async load(): Promise<void> {
    this.isLoading = true;
    this.failure = undefined;
    try {
      const { documents, next } = await searchServer(this.type, this.query, PAGE, this.next);
      this.documents = [...this.documents, ...documents];
      this.next = next;
    } catch (error) {
      this.failure = (error as Error).message;
    } finally {
      this.isLoading = false;
    }
  }
}
