import type { FileValue } from '../files/file';
import type { Format } from './formats';

/** A value as it is printed. A spreadsheet takes `number` or `time` in place of the text. */
export interface Cell {
  readonly text: string;
  readonly number?: { readonly digits: string; readonly scale: number; readonly unit?: string };
  /** On the report's own clock: `2027-04-03`, or `2027-04-03T10:30`. */
  readonly time?: string;
}

export interface Fact extends Cell {
  readonly label: string;
}

export interface Column {
  readonly label: string;
  readonly isNumeric: boolean;
  /** Its part of the page's width. Together they make 1. */
  readonly share: number;
}

export interface Picture {
  readonly file: FileValue;
  readonly caption: string;
}

export type Part =
  | { readonly kind: 'heading'; readonly text: string }
  | { readonly kind: 'text'; readonly text: string }
  /** A row that has one fact gives it the whole width. */
  | { readonly kind: 'facts'; readonly perRow: number; readonly rows: readonly Fact[][] }
  | {
      readonly kind: 'table';
      readonly label: string;
      readonly columns: readonly Column[];
      readonly rows: readonly Cell[][];
      readonly totals?: readonly Cell[];
    }
  | {
      readonly kind: 'pictures';
      readonly role: 'photos' | 'signature' | 'logo';
      readonly perRow: number;
      readonly rows: readonly Picture[][];
      /** The most room that each may take. */
      readonly box: Size;
    }
  | { readonly kind: 'pageBreak' };

export type PartOf<Kind extends Part['kind']> = Extract<Part, { kind: Kind }>;

/** In points, as every length here is. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

/** One document's report, with all that is in it decided. It is plain data, and of no format. */
export interface Layout {
  readonly label: string;
  readonly title: string;
  readonly subtitle: string;
  /** Stands beside the title. */
  readonly logo?: FileValue;
  readonly header: string;
  readonly footer: string;
  readonly pageNumbers: boolean;
  readonly page: Size;
  readonly locale: string;
  readonly color: string;
  readonly fonts: readonly FileValue[];
  /** The file's date is its document's, so that the same values give the same bytes. */
  readonly at: string;
  readonly parts: readonly Part[];
  /** What falls short, for the reader to know. They are printed at the end. */
  readonly warnings: readonly string[];
}

export const MARGIN = 48;
export const GAP = 12;
export const LOGO_BOX: Size = { width: 130, height: 46 };

export const COLORS = { ink: '#14201f', soft: '#566260', rule: '#d9dcda', wash: '#f2f4f3' };

export function textWidth(page: Size): number {
  return page.width - 2 * MARGIN;
}

/** The width of one of several things that stand side by side. */
export function widthOfOne(page: Size, perRow: number): number {
  return (textWidth(page) - GAP * (perRow - 1)) / perRow;
}

export function fitted({ width, height }: Size, box: Size): Size {
  const scale = Math.min(box.width / width, box.height / height);
  return { width: width * scale, height: height * scale };
}

function picturesIn({ parts }: Layout, isLogo: boolean): FileValue[] {
  return parts
    .filter((part) => part.kind === 'pictures')
    .filter(({ role }) => (role === 'logo') === isLogo)
    .flatMap(({ rows }) => rows.flat().map(({ file }) => file));
}

/** The document's own images. */
export function photosIn(layout: Layout): FileValue[] {
  return picturesIn(layout, false);
}

export function logosIn(layout: Layout): FileValue[] {
  return [...(layout.logo ? [layout.logo] : []), ...picturesIn(layout, true)];
}

/** The app's own files that a format needs. Only a PDF carries its fonts. */
export function assetsIn(layout: Layout, format: Format): FileValue[] {
  return [...logosIn(layout), ...(format === 'pdf' ? layout.fonts : [])];
}
