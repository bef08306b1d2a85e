import type { Field } from '#shared/fields/field';
import { alphabeticalKey } from '#shared/filters/keys';
import type { DocumentType } from '#shared/model/app';
import { linesOf, type Document } from '#shared/model/document';
import { oncePer } from '#shared/model/once-per';
import { wordsOf } from '../../ui/matching';
import { plainText, type Directory } from '../format';

const BATCH = 1000;

const SEARCHED = new Set(['text', 'longText', 'barcode', 'choice', 'integer', 'sequence']);

/** What a search reads of a list, row by row, so that it need not visit the documents. */
interface Index {
  /** The texts of a batch of rows are one string, which is far quicker to read through than many. */
  readonly batches: { readonly text: string; readonly ends: readonly number[] }[];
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
  static readonly of = oncePer((type: DocumentType) => new Search(type));

  /** Documents are never changed in place, so a text holds for as long as its document lives. */
  readonly #texts = new WeakMap<Document, string>();
  readonly #indexOf = oncePer<readonly Document[], Index>(() => ({
    batches: [],
    pointings: [],
    byValues: new Map(),
  }));
  readonly #own: readonly Field[];
  /** What these show can change while the document does not, so it is looked up in each search. */
  readonly #pointers: readonly Field[];

  private constructor(type: DocumentType) {
    this.#own = [...type.paths.values()].filter((field) => SEARCHED.has(field.type));
    this.#pointers = [...type.fields.values()].filter(
      (field) => field.type === 'reference' || field.type === 'user',
    );
  }

  find(directory: Directory, documents: readonly Document[], query: string): readonly Document[] {
    const words = wordsOf(query);
    if (words.length === 0) return documents;
    const index = this.index(directory, documents, documents.length);
    const readers = this.#pointers.map((field) => shownKeyReader(directory, field));
    const isOut = new Uint8Array(documents.length);
    for (const word of words) {
      for (const pointing of index.byValues.values()) {
        pointing.hasWord = readers.some((read) => read(pointing.example)?.includes(word));
      }
      ruleOutWithout(word, index, isOut);
    }
    return documents.filter((_document, row) => !isOut[row]);
  }

  /** Goes on from where it was left, at least as far as the row before `end`. */
  index(directory: Directory, documents: readonly Document[], end: number): Index {
    const index = this.#indexOf(documents);
    for (let from = index.pointings.length; from < Math.min(end, documents.length); from += BATCH) {
      const batch = documents.slice(from, from + BATCH);
      for (const document of batch) index.pointings.push(this.#pointingOf(document, index));
      const texts = batch.map((document) => this.#textOf(directory, document));
      let length = 0;
      index.batches.push({ text: texts.join(''), ends: texts.map((it) => (length += it.length)) });
    }
    return index;
  }

  #pointingOf(document: Document, { byValues }: Index): Pointing {
    const values = this.#pointers.map(({ name }) => document.fields[name]).join();
    const pointing = byValues.get(values) ?? { example: document, hasWord: false };
    byValues.set(values, pointing);
    return pointing;
  }

  #textOf(directory: Directory, document: Document): string {
    const known = this.#texts.get(document);
    if (known !== undefined) return known;
    let text = '';
    for (const field of this.#own) {
      const holders = field.parent ? linesOf(document.fields[field.parent]) : [document.fields];
      for (const values of holders) text += `${plainText(directory, field, values[field.name])} `;
    }
    text = alphabeticalKey(text);
    this.#texts.set(document, text);
    return text;
  }
}

/** Each row's text ends in a space and a word holds none, so no match spans two rows. */
function ruleOutWithout(word: string, { batches, pointings }: Index, isOut: Uint8Array): void {
  let row = 0;
  for (const { text, ends } of batches) {
    let [start, found] = [0, -1];
    for (const end of ends) {
      if (!isOut[row] && !pointings[row]?.hasWord) {
        if (found < start) found = nextIndex(text, word, start);
        if (found >= end) isOut[row] = 1;
      }
      start = end;
      row += 1;
    }
  }
}

function nextIndex(text: string, word: string, start: number): number {
  const found = text.indexOf(word, start);
  return found === -1 ? text.length : found;
}

/** Reads what a reference or user field shows, working each value out once. */
export function shownKeyReader(
  directory: Directory,
  field: Field,
): (document: Pick<Document, 'fields'>) => string | null {
  const keys = new Map<string, string>();
  return (document) => {
    const value = document.fields[field.name];
    if (typeof value !== 'string') return null;
    let key = keys.get(value);
    if (key === undefined) {
      key = alphabeticalKey(plainText(directory, field, value));
      keys.set(value, key);
    }
    return key;
  };
}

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
