import { randomBytes } from 'node:crypto';
import { DEFAULT_LIMITS, type Limits } from '#shared/model/limits';
import { Committer } from './commit/committer';
import type { Database } from './store/database';
import { migrate } from './store/migrate';
import { Vault } from './vault';

/** What every part of the server stands on. */
export interface Core {
  readonly database: Database;
  readonly committer: Committer;
  readonly limits: Limits;
  readonly vault: Vault;
  /** The server's one clock, in milliseconds. */
  now(): number;
  /** Takes the errors that no caller is there to be told of. */
  report(error: unknown): void;
}

export interface CoreOptions extends Partial<Pick<Core, 'now' | 'report'>> {
  readonly limits?: Partial<Limits>;
  /** Encrypts secrets. Without one, they can be read only until this core closes. */
  readonly key?: string;
}

export async function openCore(database: Database, options: CoreOptions = {}): Promise<Core> {
  await migrate(database);
  return {
    database,
    committer: await Committer.open(database),
    limits: { ...DEFAULT_LIMITS, ...options.limits },
    vault: new Vault(options.key ?? randomBytes(32)),
    now: options.now ?? Date.now,
    report: options.report ?? console.error,
  };
}

export async function closeCore({ committer, database }: Core): Promise<void> {
  await committer.idle();
  await database.close();
}
