import type { Document, Json } from '#shared/model/document';
import type { Page } from './database';

export type Shelf = Pick<Page, 'key' | 'type' | 'round'>;

/** Enough of a document to count it, and to sort it by the one field that was asked for. */
export type Outline = Pick<Document, 'id' | 'status' | 'fields'> & Partial<Document>;

type OutlineRow = [id: string, status: string, value: Json];

/** The part of a stored page that holds its documents. */
export function pageTexts(
  documents: readonly Document[],
  outlinedBy: string | undefined,
): Pick<Page, 'json' | 'outline' | 'outlinedBy'> {
  const rows = documents.map(({ id, status, fields }): OutlineRow => [
    id,
    status,
    fields[outlinedBy ?? ''] ?? null,
  ]);
  return { json: JSON.stringify(documents), outline: JSON.stringify(rows), outlinedBy };
}

/** A page in memory. It is parsed when first needed, since that is most of the cost of a start. */
export class LoadedPage implements Shelf {
  readonly key: number;
  readonly type: string;
  readonly round: string;
  readonly ids: readonly string[];
  /** As stored, until the documents have been parsed. */
  #packed: { json: string; rows: readonly OutlineRow[]; by?: string } | undefined;
  #documents: readonly Document[] = [];
  #byId: ReadonlyMap<string, Document> | undefined;

  /** The tab that wrote a page still has its documents. */
  constructor(
    { key, type, round, json, outline, outlinedBy }: Page,
    written?: readonly Document[],
  ) {
    this.key = key;
    this.type = type;
    this.round = round;
    const rows: OutlineRow[] = JSON.parse(outline);
    this.ids = rows.map(([id]) => id);
    if (written) this.#documents = written;
    else this.#packed = { json, rows, by: outlinedBy };
  }

  get isPacked(): boolean {
    return this.#packed !== undefined;
  }

  unpack(): readonly Document[] {
    if (this.#packed) this.#documents = JSON.parse(this.#packed.json);
    this.#packed = undefined;
    return this.#documents;
  }

  get(id: string): Document | undefined {
    this.#byId ??= new Map(this.unpack().map((document) => [document.id, document]));
    return this.#byId.get(id);
  }

  outlines(by: string): readonly Outline[] {
    if (this.#packed?.by !== by) return this.unpack();
    return this.#packed.rows.map(([id, status, value]) => ({
      id,
      status,
      fields: { [by]: value },
    }));
  }
}
