import type { ValueKind } from '../expressions/scope';

/** How a file is to be read. What is left out is worked out from the file, or asked. */
export interface ImportOptions {
  /** The field by which rows find their documents. Empty if every row is new. */
  readonly key?: string;
  readonly sheet?: string;
  /** The number of the row that holds the headings. */
  readonly header?: number;
  readonly decimal?: 'point' | 'comma';
  readonly dateOrder?: 'dmy' | 'mdy' | 'ymd';
  /** The path of each column's field, in place of what its heading says. Empty to leave it out. */
  readonly columns?: readonly string[];
}

export interface RefusedRow {
  readonly row: number;
  readonly message: string;
}

/** Counts documents, each of which may have had several rows. */
export interface Tally {
  created: number;
  updated: number;
  unchanged: number;
  readonly refused: RefusedRow[];
  /** How many refusals the list leaves out. */
  moreRefused?: number;
}

export function countOf({ created, updated, unchanged, refused, moreRefused = 0 }: Tally): number {
  return created + updated + unchanged + refused.length + moreRefused;
}

/** What a file leaves open. The answer goes into the option that `name` names. */
export interface ImportQuestion {
  readonly name: 'sheet' | 'header' | 'decimal' | 'dateOrder';
  readonly message: string;
  readonly answers: readonly { readonly value: string; readonly label: string }[];
}

/** What was found in a file, and what it could be mapped to. */
export interface Outline {
  readonly sheets: readonly string[];
  readonly sheet?: string;
  readonly headings: readonly string[];
  readonly columns: readonly string[];
  readonly key: string;
  readonly fields: readonly {
    readonly path: string;
    readonly label: string;
    readonly kind: ValueKind;
    readonly mayBeKey: boolean;
  }[];
}

/** A row as it will be read: for each column a value in its stored form, or what cannot be one. */
export interface SampleRow {
  readonly number: number;
  readonly cells: readonly { readonly text: string; readonly isRead: boolean }[];
}

/** How far the preview or the import of an uploaded file has come. */
export interface ImportState {
  readonly state: 'running' | 'finished' | 'cancelled' | 'failed';
  readonly tally: Tally;
  readonly outline?: Outline;
  /** These two are known once the whole file has been read through. */
  readonly total?: number;
  readonly sample?: readonly SampleRow[];
  readonly failure?: string;
  readonly question?: ImportQuestion;
}
