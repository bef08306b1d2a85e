import pg from 'pg';
import type { Json } from '#shared/model/document';
import { exactJson, exactNumber } from '../exact-json';
import { checkUrl, isoTime, utcTime } from './driver';
import type { Bound, Driver, DriverOptions, Result } from './driver';

const { builtins } = pg.types;

/** Any other type stays the text that PostgreSQL sent. */
const PARSERS: Readonly<Record<number, (text: string) => Json>> = {
  [builtins.BOOL]: (text) => text === 't',
  [builtins.BPCHAR]: (text) => text.replace(/(?<! ) +$/, ''),
  [builtins.INT2]: Number,
  [builtins.INT4]: Number,
  [builtins.INT8]: exactNumber,
  [builtins.FLOAT4]: finiteNumber,
  [builtins.FLOAT8]: finiteNumber,
  [builtins.BYTEA]: (text) => text.slice('\\x'.length),
  [builtins.TIMESTAMP]: isoTime,
  [builtins.TIMESTAMPTZ]: utcTime,
  [builtins.JSON]: exactJson,
  [builtins.JSONB]: exactJson,
};

function finiteNumber(text: string): number | string {
  return Number.isFinite(Number(text)) ? Number(text) : text;
}

export function createDriver({ address, seconds, count }: DriverOptions): Driver {
  checkUrl(address, ['postgres', 'postgresql']);
  const client = new pg.Client({
    connectionString: address,
    fallback_application_name: 'Docket',
    keepAlive: true,
    types: { getTypeParser: (type: number) => PARSERS[type] ?? String },
  });
  // The next statement is told of a connection that broke while idle.
  client.on('error', () => undefined);
  const settings = `SET statement_timeout = ${Math.ceil(seconds * 1000)}; SET DateStyle = ISO; SET bytea_output = hex`;

  async function query(text: string, values: Bound[] = []): Promise<Result> {
    // The extended protocol takes a single statement, even without values.
    const config = { text, values, queryMode: 'extended' };
    const { rows, rowCount, command } = await client.query(config);
    return { rows, changed: command === 'SELECT' ? 0 : (rowCount ?? 0) };
  }

  return {
    query,
    placeholder: (position) => `$${position}`,
    async connect() {
      await client.connect();
      client.connection.stream.on('data', (chunk: Buffer) => count(chunk.length));
      await client.query(settings);
    },
    async open(text, values) {
      await query('BEGIN READ ONLY');
      await query(`DECLARE docket_rows NO SCROLL CURSOR FOR ${text}`, values);
      return async (size) => (await query(`FETCH ${size} FROM docket_rows`)).rows;
    },
    async reset() {
      // A ROLLBACK with nothing to undo would leave a warning in the other system's log.
      if (client.getTransactionStatus() !== 'I') await client.query('ROLLBACK');
      await client.query('DISCARD ALL');
      await client.query(settings);
    },
    end() {
      client.end().catch(() => undefined);
      client.connection.stream.destroy();
    },
  };
}
