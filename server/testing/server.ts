import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { hashPassword } from '../auth/passwords';
import { issueToken } from '../auth/tokens';
import { addUser, type UserChange } from '../auth/users';
import type { Core } from '../core';
import { startServer, type Server, type ServerOptions } from '../start';
import { chosenDatabase } from '../store/testing/chosen';
import { dumpOf } from '../store/testing/postgres';
import { Client } from './client';

/** Every test user's. */
export const PASSWORD = 'correct horse';

export interface TestOptions extends Partial<Omit<ServerOptions, 'data' | 'host' | 'port'>> {
  /** An app file to publish. */
  readonly app?: unknown;
  /** Groups, or all settings, by username. There is an `admin` too, unless `isFresh` is set. */
  readonly users?: Record<string, readonly string[] | UserChange>;
  /** Leaves the server as a first start does: with no users, and with a set-up link. */
  readonly isFresh?: boolean;
}

export interface TestServer {
  readonly url: string;
  readonly data: string;
  readonly databaseUrl: string | undefined;
  /** A new one after each restart. */
  readonly core: Core;
  readonly queue: Server['queue'];
  readonly backups: Server['backups'];
  readonly setupLink: string | undefined;
  readonly metricsUrl: string | undefined;
  /** What the server has reported. `close` throws if a test leaves any here. */
  readonly errors: unknown[];
  readonly admin: Client;
  readonly anonymous: Client;
  as(username: string): Client;
  addUser(username: string, settings?: readonly string[] | UserChange): Promise<Client>;
  /** Does what is due by the server's clock, and waits until the queue has nothing left to start. */
  settle(): Promise<void>;
  /** All that the data folder and the database hold, as text to search. */
  disk(): Promise<string>;
  /** These three keep the port, the data and the tokens. */
  stop(): Promise<void>;
  start(): Promise<void>;
  restart(): Promise<void>;
  /** Stops the server and removes its data. */
  close(): Promise<void>;
}

let hashed: Promise<string> | undefined;

/** A real server on a free port, which is gone when the running test ends. */
export async function startTestServer(options?: TestOptions): Promise<TestServer> {
  const server = await openTestServer(options);
  onTestFinished(() => server.close());
  return server;
}

/** For `beforeAll`, where there is no running test: return `server.close` from the hook. */
export async function openTestServer(options: TestOptions = {}): Promise<TestServer> {
  const data = await mkdtemp(join(tmpdir(), 'docket-test-'));
  const errors: unknown[] = [];
  const database = await chosenDatabase();
  const report = (error: unknown) => errors.push(error);
  const settings = { report, databaseUrl: database.url, ...options, data };
  let running = await startServer({ ...settings, port: 0 });
  const { url } = running;
  const clients = new Map<string, Client>();

  const server: TestServer = {
    url,
    data,
    databaseUrl: settings.databaseUrl,
    errors,
    anonymous: new Client(url),
    get core() {
      return running.core;
    },
    get queue() {
      return running.queue;
    },
    get backups() {
      return running.backups;
    },
    get setupLink() {
      return running.setupLink;
    },
    get metricsUrl() {
      return running.metricsUrl;
    },
    get admin() {
      return server.as('admin');
    },
    as(username) {
      const client = clients.get(username);
      if (!client) throw new Error(`The test server has no user named ${username}.`);
      return client;
    },
    async addUser(username, given = []) {
      const passwordHash = await (hashed ??= hashPassword(PASSWORD));
      const change = Array.isArray(given) ? { groups: given } : given;
      const { token } = await running.core.committer.write(async (transaction) => {
        const user = await addUser(transaction, username, { passwordHash, ...change });
        return issueToken(transaction, user, running.core.now());
      });
      clients.set(username, new Client(url, token));
      return server.as(username);
    },
    settle: () => running.clockwork.settle(),
    async disk() {
      const entries = await readdir(data, { recursive: true, withFileTypes: true });
      const paths = entries.filter((it) => it.isFile()).map((it) => join(it.parentPath, it.name));
      const files = await Promise.all(paths.map((path) => readFile(path)));
      const rows = settings.databaseUrl ? await dumpOf(settings.databaseUrl) : '';
      return Buffer.concat(files).toString('latin1') + rows;
    },
    stop: () => running.close(),
    async start() {
      running = await startServer({ ...settings, port: Number(new URL(url).port) });
    },
    async restart() {
      await server.stop();
      await server.start();
    },
    async close() {
      await server.stop();
      await database.drop();
      await rm(data, { recursive: true, force: true });
      if (errors.length > 0) throw errors[0];
    },
  };

  try {
    const users = { ...(!options.isFresh && { admin: { admin: true } }), ...options.users };
    for (const [username, given] of Object.entries(users)) await server.addUser(username, given);
    if (options.app) await server.admin.publish(options.app);
  } catch (error) {
    await server.close();
    throw error;
  }
  return server;
}
