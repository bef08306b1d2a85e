// Holds one SQLite connection. It is a process, because a thread cannot be ended in mid-statement.

import Sqlite from 'better-sqlite3';

/** @typedef {import('./driver').Bound} Bound */
/** @typedef {import('./driver').Row} Row */

/** @type {Sqlite.Database} */
let database;
/** @type {IterableIterator<unknown> | undefined} */
let cursor;
let maxBytes = 0;

/** @param {Bound} value */
function bind(value) {
  // A whole number would otherwise be bound as a fraction, and reach a text column as "1.0".
  return typeof value === 'boolean' || Number.isSafeInteger(value) ? BigInt(value ?? 0) : value;
}

/** @param {unknown} value */
function plain(value) {
  if (Buffer.isBuffer(value)) return value.toString('hex');
  if (typeof value !== 'bigint') return value;
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

/**
 * Stops at the first row past the limit, which the server then refuses.
 * @param {Iterator<unknown>} source
 * @param {number} count
 */
function take(source, count) {
  const rows = [];
  let bytes = 0;
  while (rows.length < count) {
    const { done, value } = source.next();
    if (done) break;
    const row = Object.fromEntries(Object.entries(value ?? {}).map(([k, it]) => [k, plain(it)]));
    bytes += JSON.stringify(row).length;
    if (bytes > maxBytes) return { rows: [], bytes };
    rows.push(row);
  }
  return { rows, bytes };
}

const requests = {
  /** @param {{ file: string, bytes: number }} request */
  connect({ file, bytes }) {
    const old = /** @type {Sqlite.Database | undefined} */ (database);
    if (old?.inTransaction) old.exec('ROLLBACK');
    database = new Sqlite(file, { fileMustExist: true }).defaultSafeIntegers();
    database.pragma('synchronous = FULL');
    // Only now, because the last to leave a file in WAL mode locks it to tidy up.
    old?.close();
    maxBytes = bytes;
    return {};
  },
  /** @param {{ text: string, values: Bound[] }} request */
  query({ text, values }) {
    const statement = database.prepare(text).bind(values.map(bind));
    if (!statement.reader) return { rows: [], changed: statement.run().changes };
    const taken = take(statement.iterate(), Infinity);
    return { ...taken, changed: statement.readonly ? 0 : taken.rows.length };
  },
  /**
   * Reads from a copy, because a slow reader of the file itself would keep its writers out.
   * @param {{ text: string, values: Bound[] }} request
   */
  open({ text, values }) {
    database.prepare(`CREATE TEMP TABLE docket_rows AS ${text}`).run(values.map(bind));
    cursor = database.prepare('SELECT * FROM temp.docket_rows').iterate();
    return {};
  },
  /** @param {{ count: number }} request */
  fetch: ({ count }) => take(cursor ?? [].values(), count),
};

process.on('message', (/** @type {{ kind: keyof typeof requests }} */ request) => {
  try {
    process.send?.(requests[request.kind](/** @type {never} */ (request)));
  } catch (error) {
    process.send?.({ error: /** @type {Error} */ (error).message });
  }
});
