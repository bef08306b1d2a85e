// A real server that kills itself at a chosen commit. It runs as a process of its own.

import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { startServer } from '../../../server/start';

const { data, databaseUrl, now, reach, before, after } = JSON.parse(process.argv[2]);

function die() {
  process.kill(process.pid, 'SIGKILL');
}

/** The connections whose open transaction has changed something. */
const changed = new Set();
let commits = 0;

/** Counts, from 1, the commits that change something. Gives what to call when the statement ends. */
function beginStatement(connection, text) {
  const number = text === 'COMMIT' && changed.delete(connection) && (commits += 1);
  if (number === before) die();
  return (changes) => {
    if (number === after) die();
    if (changes > 0) changed.add(connection);
  };
}

function watchSqlite() {
  const statement = Object.getPrototypeOf(new Sqlite(':memory:').prepare('SELECT 1'));
  const { run } = statement;
  statement.run = function (...parameters) {
    const end = beginStatement(this.database, this.source);
    const result = run.apply(this, parameters);
    end(result.changes);
    return result;
  };
}

function watchPostgres() {
  const { query } = pg.Client.prototype;
  pg.Client.prototype.query = function (statement, ...rest) {
    // An SQL trigger may watch another PostgreSQL database.
    if (!databaseUrl.endsWith(`/${this.database}`)) return query.call(this, statement, ...rest);
    const end = beginStatement(this, statement);
    // A pool passes a callback, and is used only to read.
    return query.call(this, statement, ...rest)?.then((result) => {
      end(result.command === 'SELECT' ? 0 : result.rowCount);
      return result;
    });
  };
}

if (databaseUrl) watchPostgres();
else watchSqlite();
process.on('disconnect', die);
const server = await startServer({ data, databaseUrl, reach, port: 0, now: () => now });
process.on('message', async () => {
  await server.clockwork.settle();
  await server.close();
  process.exit();
});
process.send(server.url);
