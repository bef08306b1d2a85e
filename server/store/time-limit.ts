import type { Filter } from '#shared/filters/filter';
import { tooSlow } from '#shared/filters/too-slow';
import type { Connection } from './database';
import { filterSql, type Sql } from './filter-sql';

/** The code of the error that each database's `in_time` raises. */
export const OUT_OF_TIME = 'DK001';

/**
 * The same connection, on which a search of documents is refused once it has taken so long (G12).
 * One that proves too slow for the server's own thread is left to `whenSlow`, if that is given.
 */
export function timeLimited(
  sql: Connection,
  seconds: number,
  whenSlow?: Connection['all'],
): Connection {
  async function all<Row>(...query: Parameters<Connection['all']>): Promise<Row[]> {
    if (!whenSlow || !sql.allIfQuick) return sql.all<Row>(...query);
    return (await sql.allIfQuick<Row>(...query)) ?? whenSlow<Row>(...query);
  }
  function explain(error: NodeJS.ErrnoException): never {
    throw error.code === OUT_OF_TIME ? tooSlow(seconds) : error;
  }
  return {
    dialect: sql.dialect,
    searchSeconds: seconds,
    all: <Row>(...query: Parameters<Connection['all']>) => all<Row>(...query).catch(explain),
    get: (...query) => sql.get(...query),
    run: (...query) => sql.run(...query),
  };
}

/** The clock is read for each row, since nothing else can stop SQLite in mid-statement. */
export function timedFilterSql(filter: Filter, { dialect, searchSeconds }: Connection): Sql {
  const { text, parameters } = filterSql(filter, dialect);
  if (searchSeconds === undefined) return { text, parameters };
  return {
    text: `in_time(?) AND ${text}`,
    parameters: [dialect.deadline(searchSeconds), ...parameters],
  };
}
