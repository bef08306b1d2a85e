// A real server that kills itself at a chosen commit. It runs as a process of its own.

import Sqlite from 'better-sqlite3';
import { startServer } from '../../../server/start';

const { data, now, reach, before, after } = JSON.parse(process.argv[2]);

function die() {
  process.kill(process.pid, 'SIGKILL');
}

/** Counts, from 1, the commits that change something. */
function watchCommits() {
  const statement = Object.getPrototypeOf(new Sqlite(':memory:').prepare('SELECT 1'));
  const { run } = statement;
  const changed = new Set();
  let commits = 0;
  statement.run = function (...parameters) {
    const counts = this.source === 'COMMIT' && changed.delete(this.database);
    if (counts) commits += 1;
    if (counts && commits === before) die();
    const result = run.apply(this, parameters);
    if (counts && commits === after) die();
    if (result.changes > 0) changed.add(this.database);
    return result;
  };
}

watchCommits();
process.on('disconnect', die);
const server = await startServer({ data, reach, port: 0, now: () => now });
process.on('message', async () => {
  await server.clockwork.settle();
  await server.close();
  process.exit();
});
process.send(server.url);
