import type { Field } from '#shared/fields/field';
import { alphabeticalKey } from '#shared/filters/keys';
import type { DocumentType } from '#shared/model/app';
import { linesOf, type Document } from '#shared/model/document';
import { formatValue, type Directory } from '../format';

const SEARCHED = new Set(['text', 'longText', 'barcode', 'choice', 'integer', 'sequence']);

function wordsOf(query: string): string[] {
  return alphabeticalKey(query).split(/\s+/).filter(Boolean);
}

/** For lists that are short enough to need no prepared texts. */
export function matching<T>(items: readonly T[], query: string, textOf: (item: T) => string): T[] {
  const words = wordsOf(query);
  return items.filter((item) => {
    const text = alphabeticalKey(textOf(item));
    return words.every((word) => text.includes(word));
  });
}

/** What a search reads of a list, row by row, so that it need not visit the documents. */
interface Index {
  readonly texts: string[];
  /** Rows whose references and users are the same have one and the same entry here. */
  readonly pointings: Pointing[];
  readonly byValues: Map<string, Pointing>;
}

interface Pointing {
  readonly example: Document;
  /** Whether its values show the word that is being looked for. */
  hasWord: boolean;
}

/** Finds documents of one type by every word of a query, whatever the case or accents. */
export class Search {
  static readonly #byType = new WeakMap<DocumentType, Search>();

  /** Documents are never changed in place, so a text holds for as long as its document lives. */
  readonly #texts = new WeakMap<Document, string>();
  readonly #indexes = new WeakMap<readonly Document[], Index>();
  readonly #own: readonly Field[];
  /** What these show can change while the document does not, so it is looked up in each search. */
  readonly #pointers: readonly Field[];

  static of(type: DocumentType): Search {
    const search = Search.#byType.get(type) ?? new Search(type);
    Search.#byType.set(type, search);
    return search;
  }

  private constructor(type: DocumentType) {
    this.#own = [...type.paths.values()].filter((field) => SEARCHED.has(field.type));
    this.#pointers = [...type.fields.values()].filter(
      (field) => field.type === 'reference' || field.type === 'user',
    );
  }

  find(directory: Directory, documents: readonly Document[], query: string): readonly Document[] {
    const words = wordsOf(query);
    if (words.length === 0) return documents;
    const { texts, pointings, byValues } = this.index(directory, documents, documents.length);
    const readers = this.#pointers.map((field) => shownKeyReader(directory, field));
    let rows = texts.map((_text, row) => row);
    for (const word of words) {
      for (const pointing of byValues.values()) {
        pointing.hasWord = readers.some((read) => read(pointing.example)?.includes(word));
      }
      rows = rows.filter((row) => pointings[row]?.hasWord || texts[row]?.includes(word));
    }
    return rows.map((row) => documents[row] as Document);
  }

  /** Goes on from where it was left, as far as the row before `end`. */
  index(directory: Directory, documents: readonly Document[], end: number): Index {
    const index: Index = this.#indexes.get(documents) ?? {
      texts: [],
      pointings: [],
      byValues: new Map(),
    };
    this.#indexes.set(documents, index);
    for (const document of documents.slice(index.texts.length, end)) {
      const values = this.#pointers.map(({ name }) => document.fields[name]).join();
      const pointing = index.byValues.get(values) ?? { example: document, hasWord: false };
      index.byValues.set(values, pointing);
      index.pointings.push(pointing);
      index.texts.push(this.#textOf(directory, document));
    }
    return index;
  }

  #textOf(directory: Directory, document: Document): string {
    const known = this.#texts.get(document);
    if (known !== undefined) return known;
    let text = '';
    for (const field of this.#own) {
      const holders = field.parent ? linesOf(document.fields[field.parent]) : [document.fields];
      for (const values of holders) text += `${formatValue(directory, field, values[field.name])} `;
    }
    text = alphabeticalKey(text);
    this.#texts.set(document, text);
    return text;
  }
}

/** Reads what a reference or user field shows, working each value out once. */
export function shownKeyReader(
  directory: Directory,
  field: Field,
): (document: Document) => string | null {
  const keys = new Map<string, string>();
  return (document) => {
    const value = document.fields[field.name];
    if (typeof value !== 'string') return null;
    let key = keys.get(value);
    if (key === undefined) {
      key = alphabeticalKey(formatValue(directory, field, value));
      keys.set(value, key);
    }
    return key;
  };
}

const BATCH = 1000;

/** Builds a list's index in the gaps after first paint. Returns a function that stops it. */
export function prepareSearch(
  directory: Directory,
  type: DocumentType,
  documents: readonly Document[],
): () => void {
  const search = Search.of(type);
  let timer = setTimeout(prepare, 500, 0);
  function prepare(from: number): void {
    search.index(directory, documents, from + BATCH);
    if (from + BATCH < documents.length) timer = setTimeout(prepare, 0, from + BATCH);
  }
  return () => clearTimeout(timer);
}
