import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { Values } from '#shared/model/document';
import { queryAt } from '../../server/store/testing/postgres';
import { Client } from '../../server/testing/client';
import { sendLoad, type Measured } from './load';
import { scratchFolder } from './scratch';
import { startService, type Service } from './service';

export const PASSWORD = 'a bench password';

/** Not an admin, and the one member of the user group `staff`. */
export const USERNAME = 'ada';

export interface Storage {
  readonly data: string;
  /** Left out on SQLite. */
  readonly databaseUrl?: string;
}

/** A running server with a published app, and a user who is signed in. */
export interface Docket extends Service, Storage {
  readonly admin: Client;
  readonly token: string;
}

/** Set BENCH_BUILD to measure a build that is not in `dist`. */
export function builtProgram(): string {
  const script = resolve(process.env.BENCH_BUILD ?? 'dist', 'server/docket.js');
  if (!existsSync(script)) throw new Error(`${script} is missing. Run "npm run build" first.`);
  return script;
}

export function serve(data: string, env: NodeJS.ProcessEnv = {}): Promise<Service> {
  const args = ['serve', '--data', data, '--host', '127.0.0.1', '--port', '0'];
  return startService(builtProgram(), args, {
    DOCKET_ADMIN_PASSWORD: PASSWORD,
    DOCKET_LOG_LEVEL: 'warn',
    ...env,
  });
}

export function appOf(types: readonly object[]): object {
  return { format: 1, userGroups: ['staff'], types };
}

export async function startDocket(
  types: readonly object[],
  env?: NodeJS.ProcessEnv,
): Promise<Docket> {
  const data = scratchFolder();
  const service = await serve(data, env);
  const signIn = async (username: string): Promise<string> => {
    const credentials = { username, password: PASSWORD };
    return (await new Client(service.url).call('POST', '/login', credentials)).token;
  };
  const admin = new Client(service.url, await signIn('admin'));
  await admin.publish(appOf(types));
  await admin.call('POST', '/users', { username: USERNAME, password: PASSWORD, groups: ['staff'] });
  const databaseUrl = env?.DOCKET_DATABASE_URL;
  return { ...service, data, databaseUrl, admin, token: await signIn(USERNAME) };
}

export function createDocuments(docket: Docket, type: string, all: Values[]): Promise<Measured> {
  const posts = all.map((fields) => ({ path: `/api/documents/${type}`, body: { fields } }));
  return sendLoad(docket, { token: docket.token, posts, connections: 32 });
}

/** The first column of a query on what a server has committed, read from its database. */
export async function stored<T>({ data, databaseUrl }: Storage, query: string): Promise<T[]> {
  if (databaseUrl) {
    const rows: Record<string, T>[] = await queryAt(databaseUrl, query);
    return rows.flatMap((row) => Object.values(row).slice(0, 1));
  }
  const database = new Sqlite(join(data, 'docket.sqlite'), { readonly: true });
  const values = database.prepare(query).pluck().all() as T[];
  database.close();
  return values;
}

/** `rows` is what follows FROM. */
export async function countStored(storage: Storage, rows: string): Promise<number> {
  return Number(await stored(storage, `SELECT COUNT(*) FROM ${rows}`));
}
