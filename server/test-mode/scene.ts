import { derive } from '#shared/engine/derive';
import type { Host } from '#shared/engine/host';
import { refresh } from '#shared/engine/refresh';
import { Run, type Origin } from '#shared/engine/run';
import { newDocument, withStatus, withValues } from '#shared/engine/save';
import { parseValues } from '#shared/fields/parse';
import type { DocumentType } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import type { MockDocument } from '#shared/model/test-run';
import { fieldsRetyped } from '../commit/ledger';
import type { Ledger } from '../store/apps';

/** The store as a test finds it: the real one, under a layer of documents that are made up. */
export class Scene {
  readonly host: Host;
  readonly #run: Run;

  constructor(
    real: Host,
    readonly ledger: Ledger,
    origin: Origin,
  ) {
    this.#run = new Run(real, { ...origin, id: 'mock' });
    const { workspace } = this.#run;
    this.host = {
      ...real,
      document: async (id) => (await workspace.load(id)) ?? undefined,
      query: (query) => workspace.query(query),
      lastNumber: async (name) => workspace.numbers.get(name) ?? real.lastNumber(name),
    };
  }

  /** A stored document is fitted to the app, which may be a draft, as publishing would fit it. */
  async add(type: DocumentType, chosen: string | MockDocument): Promise<Document> {
    const document = await (typeof chosen === 'string'
      ? this.#stored(type, chosen)
      : this.#mock(type, chosen));
    this.put(document.id, document);
    return document;
  }

  put(id: string, document: Document | null): void {
    this.#run.workspace.put(id, document);
  }

  /** Nothing is validated, so that a mock needs only the values that matter to the test. */
  async changed(
    document: Document,
    { fields, status = document.status }: Pick<MockDocument, 'fields' | 'status'>,
  ): Promise<Document> {
    const run = this.#run;
    const type = run.typeOf(document);
    if (!type.statuses.has(status)) {
      throw new Refusal('invalid', `${type.label} has no status named "${status}".`);
    }
    const edited = withValues(document, parseValues(type.fields, fields, run));
    return derive(
      run,
      withStatus(run, edited, status),
      run.workspace.peek(document.id) ?? undefined,
    );
  }

  async #stored(type: DocumentType, id: string): Promise<Document> {
    const { host, origin } = this.#run;
    const document = await host.document(id);
    if (document?.type !== type.name) {
      throw new Refusal(
        'not_found',
        `There is no ${type.label.toLowerCase()} with the id "${id}".`,
      );
    }
    const retyped = fieldsRetyped(this.ledger, type).filter((field) => !field.computed);
    const { writes } = await refresh(id, { retyped }, origin, host);
    return writes[0]?.after ?? document;
  }

  async #mock(type: DocumentType, mock: MockDocument): Promise<Document> {
    const run = this.#run;
    const blank = newDocument(run, type, 'mock', mock.createdBy ?? run.origin.user.username);
    return { ...(await this.changed(blank, mock)), version: 1 };
  }
}
