import { fork } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { startPostgres } from '../../server/store/testing/postgres';

export const PASSWORD = 'a soak password';

/** All that is added to the server, so that it never outlives the soak. */
const LEASH = `data:text/javascript,process.on('disconnect', () => process.exit(1))`;

/** The built `docket serve`: one process on SQLite, or two on a PostgreSQL server of their own. */
export class Servers extends EventEmitter {
  /** What they have logged as errors, apart from outages, and each end that was not a kill. */
  faults = [];
  #children = [];
  /** The port of each that is listening. */
  #ports = new Map();
  #postgres;

  constructor(
    readonly options,
    readonly dice,
  ) {
    super();
    this.setMaxListeners(0);
  }

  async open(allowedHost) {
    this.data = await mkdtemp(join(tmpdir(), 'docket-soak-'));
    if (this.options.database === 'postgres') {
      this.#postgres = await startPostgres({ isDurable: true });
      this.databaseUrl = await this.#postgres.createDatabase();
    }
    this.env = {
      DOCKET_DATA: this.data,
      DOCKET_DATABASE_URL: this.databaseUrl,
      DOCKET_ADMIN_PASSWORD: PASSWORD,
      DOCKET_ALLOW_HOSTS: allowedHost,
      DOCKET_LOG_LEVEL: 'error',
    };
    await this.#start();
    if (this.#postgres) await this.#start();
  }

  /** As a load balancer would: any that is up, once one is. */
  async anyPort() {
    while (this.#ports.size === 0) await once(this, 'listening');
    return this.dice.pick([...this.#ports.values()]);
  }

  async killAndReplace() {
    await this.#kill(this.dice.pick(this.#children));
    await this.#start();
  }

  async restartDatabase() {
    await this.#postgres.stop();
    await this.#postgres.start();
  }

  async close() {
    await Promise.all(this.#children.map((child) => this.#kill(child)));
    await this.#postgres?.close();
    if (this.data) await rm(this.data, { recursive: true });
  }

  async #start() {
    const script = resolve(this.options.build, 'server/docket.js');
    const child = fork(script, ['serve', '--port', '0'], {
      execArgv: ['--import', LEASH],
      env: this.env,
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    this.#children.push(child);
    child.once('exit', (code) => {
      if (!child.killed) this.faults.push(`A server ended by itself, with code ${code}.`);
      this.#forget(child);
    });
    createInterface(child.stderr).on('line', (line) => {
      if (!line.includes('"type":"StoreUnavailable"')) this.faults.push(line);
    });

    for await (const line of createInterface(child.stdout)) {
      const [, port] = /running at http:.*:(\d+)/.exec(line) ?? [];
      if (!port) continue;
      this.#ports.set(child, Number(port));
      return void this.emit('listening');
    }
    throw new Error(`${script} ended before it was listening. ${this.faults.join('\n')}`);
  }

  async #kill(child) {
    this.#forget(child);
    child.kill('SIGKILL');
    await once(child, 'exit');
  }

  #forget(child) {
    this.#ports.delete(child);
    this.#children = this.#children.filter((other) => other !== child);
  }
}
