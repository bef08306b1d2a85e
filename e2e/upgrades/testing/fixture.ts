import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { withDatabase } from '../../../server/backup/installation';
import { restoreBackup } from '../../../server/backup/restore';
import { newMachine, scratch } from '../../../server/backup/testing/backed-up';
import { filesIn, keyFileIn } from '../../../server/data-folder';
import { startServer } from '../../../server/start';
import { insertRows } from '../../../server/store/tables';
import { Client } from '../../../server/testing/client';
import { entriesIn, packBackup, put, tablesOf } from './archives';
import { FIXTURES } from './formats';

const HOUR = 3_600_000;

function rowFrom(line) {
  return JSON.parse(line, (_key, it) => (it?.base64 ? Buffer.from(it.base64, 'base64') : it));
}

/** What one release stored. Its database has the rows that its backup has. */
export class Fixture {
  static all() {
    return readdirSync(FIXTURES).map((name) => new Fixture(name));
  }

  constructor(readonly name) {
    this.known = this.json('known.json');
  }

  now = () => this.known.endedAt + HOUR;

  path(...names) {
    return join(FIXTURES, this.name, ...names);
  }

  text(name) {
    return readFileSync(this.path(name), 'utf8');
  }

  json(name) {
    return JSON.parse(this.text(name));
  }

  /** A server on the data as that release left it, with the schema that it made. */
  async upgrade(now = this.now) {
    const machine = await newMachine();
    await put(keyFileIn(machine.data), this.json('backup/docket-backup.json').key);
    for (const [name, bytes] of await entriesIn(this.path('data/files'))) {
      await put(join(filesIn(machine.data), name), bytes);
    }
    const script = this.text(`schema.${machine.databaseUrl ? 'postgres' : 'sqlite'}.sql`);
    await withDatabase(machine, (database) =>
      database.transaction(async (sql) => {
        for (const statement of script.split(';\n\n').slice(0, -1)) await sql.run(statement);
        for (const { table, bytes } of await tablesOf(this.path('backup'))) {
          await insertRows(sql, { table, rows: String(bytes).trim().split('\n').map(rowFrom) });
        }
      }),
    );
    return this.#serve(machine, now);
  }

  /** A server on a new machine, from that release's backup. */
  async restore(now = this.now) {
    const [machine, file] = [await newMachine(), join(await scratch(), 'backup.tar')];
    await packBackup(this.path('backup'), file);
    await restoreBackup(file, { ...machine, now }, { keepSignIns: true });
    return this.#serve(machine, now);
  }

  async #serve(machine, now) {
    const errors = [];
    const report = (error) => errors.push(error);
    const server = await startServer({ ...machine, port: 0, now, report });
    onTestFinished(async () => {
      await server.close();
      if (errors.length > 0) throw errors[0];
    });
    // By this clock an upload of just now may be old, so the first pruning has to be over.
    await server.clockwork.settle();
    const { admin, ines } = this.known.tokens;
    return { ...server, admin: new Client(server.url, admin), ines: new Client(server.url, ines) };
  }
}
