import type { Json } from '#shared/model/document';

/**
 * Values are JSON that loses nothing. A date or a time is ISO text, with `Z` only if it has a zone.
 * A decimal, or an integer that a number would round, is its digits. Bytes are hexadecimal.
 */
export type Row = Record<string, Json>;

export type Bound = string | number | boolean | null;

export interface Result {
  readonly rows: Row[];
  /** How many rows the statement wrote. */
  readonly changed: number;
}

/** Resolves with up to `count` further rows, and with none at the end. */
export type Cursor = (count: number) => Promise<Row[]>;

/** One session with a database. It is asked one thing at a time. */
export interface Driver {
  connect(): Promise<void>;
  placeholder(position: number): string;
  query(text: string, values: Bound[]): Promise<Result>;
  /** Only reads. The session is of no other use afterwards. */
  open(text: string, values: Bound[]): Promise<Cursor>;
  /** Undoes whatever a statement left behind: a transaction, a setting, a temporary table. */
  reset(): Promise<void>;
  /** At once, even in mid-statement. */
  end(): void;
}

export interface DriverOptions {
  /** A URL, or for SQLite a path. */
  readonly address: string;
  /** The most that one statement may take, and that one answer may hold. */
  readonly seconds: number;
  readonly bytes: number;
  /** Docket's own, which no connection may open. */
  readonly dataFolder?: string;
  /** To be told of each piece of an answer as it arrives. */
  count(bytes: number): void;
}

/** `2027-04-03 10:00:00.500000` as `2027-04-03T10:00:00.5`. */
export function isoTime(text: string): string {
  return text.replace(/(?<=\d) (?=\d)/, 'T').replace(/\.0+$|(?<=\.\d*[1-9])0+$/, '');
}

/** A time with an offset, in UTC and with all its decimals. `infinity` stays as it is. */
export function utcTime(text: string): string {
  const [, time, decimals = '', offset = ''] = /^(.{19})(\.\d+)?([+-][\d:]+)$/.exec(text) ?? [];
  const date = new Date(`${time?.replace(' ', 'T')}${offset.padEnd(6, ':00')}`);
  return Number.isNaN(date.getTime()) ? text : `${date.toISOString().slice(0, 19)}${decimals}Z`;
}

/** Refuses what a driver would take for a host name, and then quote in its error. */
export function checkUrl(address: string, schemes: readonly string[]): void {
  if (URL.canParse(address) && schemes.includes(new URL(address).protocol.slice(0, -1))) return;
  throw new Error(
    `Its secret must hold a URL such as ${schemes[0]}://USER:PASSWORD@HOST/DATABASE, with any # / ? in the password percent-encoded.`,
  );
}
