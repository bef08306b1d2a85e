/** Any value that JSON can hold. */
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Field values by field name, in their JSON form. An empty field is null. */
export type Values = Record<string, Json>;

/** One row of a lines field: its columns, and an id that is unique within the field. */
export type Line = Values & { _id: string };

export interface Comment {
  readonly id: string;
  readonly by: string;
  readonly at: string;
  readonly text: string;
}

/** Documents are never changed in place, so they can be shared and compared by identity. */
export interface Document {
  readonly id: string;
  readonly type: string;
  readonly status: string;
  /** Counts commits from 1. A document that exists only as a prediction has version 0. */
  readonly version: number;
  readonly createdBy: string;
  readonly createdAt: string;
  readonly updatedAt: string;
  /** When the document entered its status. */
  readonly statusAt: string;
  readonly fields: Readonly<Values>;
  /**
   * Principals by member (`related:site.manager`), for the members that cannot be read off
   * `fields`: those of related documents and, in a masked copy, those in hidden fields.
   */
  readonly members?: Readonly<Record<string, readonly string[]>>;
  /** Oldest first. Whoever sees the document reads them all, and may add one. */
  readonly comments?: readonly Comment[];
}

export function isRecord(value: unknown): value is Values {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function linesOf(value: Json | undefined): readonly Line[] {
  return Array.isArray(value) ? (value as Line[]) : [];
}

export function nestsWithin(depth: number, value: Json): boolean {
  if (value === null || typeof value !== 'object') return true;
  return depth > 0 && Object.values(value).every((inner) => nestsWithin(depth - 1, inner));
}
