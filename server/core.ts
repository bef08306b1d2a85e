import { randomBytes } from 'node:crypto';
import { DEFAULT_LIMITS, type Limits } from '#shared/model/limits';
import { Cluster } from './cluster/cluster';
import { Committer } from './commit/committer';
import { Connections } from './connections/connections';
import type { FileStore } from './files/file-store';
import type { FailedRequest } from './operations/faults';
import { NO_LOG, type Log } from './operations/log';
import { Press } from './reports/press';
import { ScriptPool } from './scripts/pool';
import { Searches } from './searches';
import type { Database } from './store/database';
import { migrate } from './store/migrate';
import { Vault } from './vault';

/** How this server reaches other systems. */
export interface Reach {
  /** The private addresses that may be called, each as `host` or `host:port`. */
  readonly allowHosts?: readonly string[];
  /** The folders that sources may read and publishers may write. */
  readonly allowFolders?: readonly string[];
  /** The mail server. It takes the place of any that an admin has saved. */
  readonly smtpUrl?: string;
  readonly mailFrom?: string;
  /** The wait before a call's first retry. Each further wait is twice as long. */
  readonly backOffMilliseconds?: number;
}

/** What every part of the server stands on. */
export interface Core {
  readonly database: Database;
  readonly files: FileStore;
  readonly cluster: Cluster;
  readonly committer: Committer;
  readonly limits: Limits;
  readonly vault: Vault;
  readonly reach: Reach;
  readonly dataFolder?: string;
  readonly scripts: ScriptPool;
  readonly searches: Searches;
  readonly press: Press;
  readonly connections: Connections;
  /** For links in messages. Unless it is set, it is the address listened on, once that is known. */
  publicUrl: string;
  /** The server's one clock, in milliseconds. */
  now(): number;
  /** Takes the errors that no caller is there to be told of. */
  report(error: unknown, request?: FailedRequest): void;
  /** For events. Give it names and counts, and never what a user has sent. */
  readonly log: Log;
}

export interface CoreOptions extends Partial<Pick<Core, 'now' | 'publicUrl' | 'reach' | 'report'>> {
  readonly log?: Log;
  readonly limits?: Partial<Limits>;
  /** Encrypts secrets. Without one, they can be read only until this core closes. */
  readonly key?: string;
  /** No connection may open a file in it. */
  readonly dataFolder?: string;
}

export async function openCore(
  database: Database,
  files: FileStore,
  options: CoreOptions = {},
): Promise<Core> {
  await migrate(database);
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const report = options.report ?? console.error;
  const cluster = new Cluster(database.switchboard, report);
  const committer = await Committer.open(database, cluster);
  cluster.on('commit', () => committer.poll().catch(report));
  const vault = new Vault(options.key ?? randomBytes(32));
  return {
    database,
    files,
    cluster,
    committer,
    limits,
    scripts: new ScriptPool(limits),
    searches: new Searches(database, limits),
    press: new Press(files, limits),
    vault,
    connections: new Connections({ committer, vault, limits, dataFolder: options.dataFolder }),
    publicUrl: options.publicUrl ?? '',
    reach: options.reach ?? {},
    dataFolder: options.dataFolder,
    now: options.now ?? Date.now,
    report,
    log: options.log ?? NO_LOG,
  };
}

export async function closeCore(core: Core): Promise<void> {
  const { cluster, committer, connections, database, scripts, press } = core;
  connections.close();
  await cluster.leave();
  await committer.idle();
  await scripts.close();
  await press.close();
  await database.close();
}
