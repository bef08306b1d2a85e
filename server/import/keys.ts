import { hash } from 'node:crypto';
import { Refusal } from '#shared/model/problem';
import type { Column } from './columns';
import type { Row } from './table';

/** Finds the rows of a file whose key an earlier row has. It must be shown every row, in order. */
export class Keys {
  /** By hash, so that long keys cost no more memory than short ones. */
  readonly #firstRows = new Map<string, number>();

  constructor(readonly column: Column | undefined) {}

  /** The same rows, each marked with the first row that has its key, if that is another. */
  mark(rows: readonly Row[]): KeyedRow[] {
    const { column } = this;
    return rows.map((row) => {
      const text = column && row.cells[column.index];
      if (!text) return row;
      const key = hash('sha1', canonical(column, text), 'binary');
      const twin = this.#firstRows.get(key);
      if (twin === undefined) this.#firstRows.set(key, row.number);
      return { ...row, twin };
    });
  }
}

export interface KeyedRow extends Row {
  readonly twin?: number;
}

/** `7` and `7.0` are one number, and a choice or a user is read in any letter case. */
function canonical({ field, notation }: Column, text: string): string {
  if (field.type === 'choice' || field.type === 'user') return text.toLowerCase();
  try {
    return notation?.read(text) ?? text.normalize();
  } catch (error) {
    if (error instanceof Refusal) return text;
    throw error;
  }
}
