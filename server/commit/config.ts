import { OrderedMap } from 'immutable';
import { foldCase } from '#shared/expressions/text';
import { compileApp, EMPTY_APP, type App } from '#shared/model/app';
import { appFile } from '#shared/model/app-file';
import { byName } from '#shared/model/names';
import type { User } from '#shared/model/user';
import type { ClientIds } from '#shared/replication/state';
import { findApp, latestAppVersion, type AppRecord, type Ledger } from '../store/apps';
import type { Connection } from '../store/database';
import { allSecrets, type SecretRecord } from '../store/secrets';
import { usersChangedSince } from '../store/users';

export interface Published {
  readonly app: App;
  readonly ledger: Ledger;
  /** By type. */
  readonly clientIds: ReadonlyMap<string, ClientIds>;
}

/** What nearly every request reads and hardly any changes. It is kept in memory, unchanging. */
export interface Config extends Published {
  readonly version: number;
  /** Persistent maps, so that changing one user costs the same however many there are. */
  readonly users: OrderedMap<string, User>;
  readonly usersByFoldedName: OrderedMap<string, User>;
  readonly secrets: ReadonlyMap<string, SecretRecord>;
}

export const EMPTY_CONFIG: Config = {
  version: 0,
  app: EMPTY_APP,
  ledger: {},
  clientIds: new Map(),
  users: OrderedMap(),
  usersByFoldedName: OrderedMap(),
  secrets: new Map(),
};

export function foldUsername(username: string): string {
  return foldCase(username.trim().normalize('NFKC'));
}

export function publishedOf({ file, version, ledger }: AppRecord): Published {
  const clientIds = new Map<string, ClientIds>();
  for (const [type, entries] of Object.entries(ledger)) {
    const ids = Object.entries(entries).map(([path, entry]) => [path, entry.clientId] as const);
    clientIds.set(type, new Map(ids));
  }
  return { app: compileApp(appFile.parse(file), version), ledger, clientIds };
}

/** Reads only what has changed since `known`. What has not keeps its identity, and its caches. */
export async function loadConfig(sql: Connection, known: Config, version: number): Promise<Config> {
  if (version === known.version) return known;
  const appVersion = await latestAppVersion(sql);
  const record = appVersion === known.app.version ? undefined : await findApp(sql, appVersion);
  const changed = await usersChangedSince(sql, known.version);
  return {
    ...known,
    ...(record && publishedOf(record)),
    version,
    users: known.users.merge(changed.map((user) => [user.username, user])),
    usersByFoldedName: known.usersByFoldedName.merge(
      changed.map((user) => [foldUsername(user.username), user]),
    ),
    secrets: byName(await allSecrets(sql)),
  };
}
