import type { Socket } from 'node:net';
import { promisify } from 'node:util';
import mysql, { type FieldPacket, type ResultSetHeader } from 'mysql2';
import type { Json } from '#shared/model/document';
import { exactNumber } from '../exact-json';
import { checkUrl, isoTime, type Driver, type DriverOptions, type Row } from './driver';

const { Types } = mysql;
const FLOAT_DIGITS = 7;

/** A reader may dwell on one batch for this long before the database gives up on it. */
const STREAM_PATIENCE_SECONDS = 86_400;

function valueOf(value: unknown, { columnType }: FieldPacket): Json {
  if (value === null) return null;
  if (Buffer.isBuffer(value)) {
    const hex = value.toString('hex');
    return columnType === Types.BIT ? exactNumber(String(BigInt(`0x${hex}`))) : hex;
  }
  if (columnType === Types.DATETIME) return isoTime(String(value));
  if (columnType === Types.TIMESTAMP) return `${isoTime(String(value))}Z`;
  if (columnType === Types.FLOAT) return Number(Number(value).toPrecision(FLOAT_DIGITS));
  return value as Json;
}

function rowOf(row: Record<string, unknown>, fields: readonly FieldPacket[]): Row {
  return Object.fromEntries(fields.map((field) => [field.name, valueOf(row[field.name], field)]));
}

export function createDriver({ address, seconds, count }: DriverOptions): Driver {
  checkUrl(address, ['mysql', 'mariadb']);
  const connection = mysql.createConnection({
    uri: address,
    charset: 'utf8mb4',
    dateStrings: true,
    jsonStrings: true,
    supportBigNumbers: true,
    flags: ['-LOCAL_FILES'],
  });
  // The next statement is told of a connection that broke while idle.
  connection.on('error', () => undefined);
  const client = connection.promise();
  const socket = (): Socket => (connection as unknown as { stream: Socket }).stream;
  // Each kind of server reads only its own comment.
  const limit = (most: number): string =>
    `/*M! , max_statement_time = ${most} */ /*!50708 , max_execution_time = ${Math.ceil(most * 1000)} */`;
  const settings = `SET NAMES utf8mb4, time_zone = '+00:00', autocommit = 1 ${limit(seconds)}`;

  return {
    placeholder: () => '?',
    async connect() {
      await promisify(connection.connect).call(connection);
      socket().on('data', (chunk: Buffer) => count(chunk.length));
      await client.query(settings);
    },
    async query(text, values) {
      // `query` would paste values in, and gets a FLOAT rounded. Not every statement can be prepared.
      const isPrepared = values.length > 0 || /^\s*(SELECT|WITH)\b/i.test(text);
      const answer = await (isPrepared ? client.execute(text, values) : client.query(text));
      // A CALL answers with a list of results, of which the first counts.
      const isCall = Array.isArray(answer[1]?.[0]);
      const [rows, fields] = (isCall ? answer.map((it) => (it as unknown[])[0]) : answer) as [
        Row[] | ResultSetHeader,
        FieldPacket[],
      ];
      if (!Array.isArray(rows)) return { rows: [], changed: rows.affectedRows };
      return { rows: rows.map((row) => rowOf(row, fields)), changed: 0 };
    },
    async open(text, values) {
      await client.query(`SET net_write_timeout = ${STREAM_PATIENCE_SECONDS} ${limit(0)}`);
      await client.query('SET SESSION TRANSACTION READ ONLY');
      let fields: FieldPacket[] = [];
      const command = connection.execute(text, values);
      command.once('fields', (given: FieldPacket[]) => (fields = given));
      const stream = command.stream();
      connection.once('error', (error) => stream.destroy(error));
      const source = stream.on('error', () => undefined)[Symbol.asyncIterator]();
      return async (size) => {
        const rows: Row[] = [];
        while (rows.length < size) {
          const { done, value } = await source.next();
          if (done) break;
          rows.push(rowOf(value, fields));
        }
        return rows;
      };
    },
    async reset() {
      await client.reset();
      await client.query(settings);
    },
    end() {
      connection.end(() => undefined);
      socket().destroy();
    },
  };
}
