import { mkdir, readdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Mutex } from 'async-mutex';
import type { BackupsState, BackupSummary } from '#shared/model/backup';
import { Refusal } from '#shared/model/problem';
import { nextTimes } from '#shared/schedules/times';
import type { Transaction } from '../commit/transaction';
import type { Core } from '../core';
import { DISK_FULL, isDiskFull } from '../disk-full';
import { newId } from '../ids';
import { describeFault } from '../operations/faults';
import { tellAdmins } from '../queue/failures';
import { addBackup, endBackup, lastBackupStart, recentBackups } from '../store/backups';
import { runningBackup, touchBackup } from '../store/backups';
import type { Connection } from '../store/database';
import { timestamp } from '../timestamp';
import type { Installation } from './installation';
import { PARTIAL } from './whole-file';

export interface BackupOptions {
  readonly backupFolder?: string;
  /** A cron pattern, in the app's time zone. */
  readonly backupSchedule?: string;
  readonly backupKeep?: number;
}

const BACKUPS_KEPT = 7;

const TICK_MILLISECONDS = 10_000;
/** A backup whose server has not been heard of for this long has died with it. */
const SILENCE_MILLISECONDS = 60_000;

const OWN_NAME = /^docket-\d{4}-[\dT.-]+Z\.tar/;

type Ending = Pick<BackupSummary, 'id' | 'state' | 'bytes' | 'note'>;

/** Makes the server's own backups. Each is claimed in the store, so only one server makes it. */
export class BackupKeeper {
  readonly #core: Core;
  readonly #options: Installation & BackupOptions;
  readonly #folder: string;
  readonly #ticking = new Mutex();
  readonly #stopping = new AbortController();
  readonly #timer: NodeJS.Timeout;
  #running: { id: string; done: Promise<void> } | undefined;

  constructor(core: Core, options: Installation & BackupOptions) {
    this.#core = core;
    this.#options = options;
    this.#folder = resolve(options.backupFolder ?? join(options.data, 'backups'));
    this.#timer = setInterval(() => this.tick().catch(core.report), TICK_MILLISECONDS).unref();
  }

  async state(): Promise<BackupsState> {
    const { reader } = this.#core.database;
    const due = await this.#due(reader);
    return {
      folder: this.#folder,
      keep: this.#keep,
      next: due === undefined ? null : new Date(due).toISOString(),
      backups: await recentBackups(reader),
    };
  }

  /** Resolves once the backup has begun. */
  async start(username: string): Promise<void> {
    const id = await this.#core.committer.write((it) => this.#claim(it, username));
    if (!id) throw new Refusal('conflict', 'A backup is being made already.');
    this.#run(id);
  }

  tick(): Promise<void> {
    const { committer, database, now } = this.#core;
    return this.#ticking.runExclusive(async () => {
      if (this.#stopping.signal.aborted) return;
      const isDue = async (sql: Connection): Promise<boolean> =>
        ((await this.#due(sql)) ?? Infinity) <= now();
      if (!(await runningBackup(database.reader)) && !(await isDue(database.reader))) return;
      const id = await committer.write(async (transaction) => {
        await this.#watchRunning(transaction);
        return (await isDue(transaction.sql)) ? this.#claim(transaction, null) : undefined;
      });
      if (id) this.#run(id);
    });
  }

  async idle(): Promise<void> {
    await this.#ticking.waitForUnlock();
    await this.#running?.done;
  }

  close(): Promise<void> {
    clearInterval(this.#timer);
    this.#stopping.abort();
    return this.idle();
  }

  get #keep(): number {
    return this.#options.backupKeep ?? BACKUPS_KEPT;
  }

  /** The first is due at once, so that a folder that will not do is found out while someone looks. */
  async #due(sql: Connection): Promise<number | undefined> {
    const cron = this.#options.backupSchedule;
    if (!cron) return undefined;
    const last = await lastBackupStart(sql);
    if (!last) return this.#core.now();
    const { timezone } = this.#core.committer.config.app;
    return nextTimes({ schedule: { cron }, timezone, start: 0 }, Date.parse(last), 1)[0];
  }

  async #claim({ sql }: Transaction, startedBy: string | null): Promise<string | undefined> {
    if (await runningBackup(sql)) return undefined;
    const id = newId();
    await addBackup(sql, { id, startedBy, startedAt: timestamp(this.#core) });
    return id;
  }

  async #watchRunning(transaction: Transaction): Promise<void> {
    const now = this.#core.now();
    const running = await runningBackup(transaction.sql);
    if (!running) return;
    const { id, seenAt } = running;
    if (id === this.#running?.id) {
      await touchBackup(transaction.sql, id, new Date(now).toISOString());
    } else if (now - Date.parse(seenAt) > SILENCE_MILLISECONDS) {
      await this.#end(transaction, failure(id));
    }
  }

  #run(id: string): void {
    const { committer, report } = this.#core;
    const done = this.#make(id)
      .then((ending) => committer.write((it) => this.#end(it, ending)))
      .catch(report)
      .finally(() => (this.#running = undefined));
    this.#running = { id, done };
  }

  async #make(id: string): Promise<Ending> {
    const { signal } = this.#stopping;
    const now = this.#core.now();
    try {
      const { backUp, timeInName } = await import('./installation');
      await mkdir(this.#folder, { recursive: true, mode: 0o700 });
      await this.#remove((names) => names.filter((name) => name.endsWith(PARTIAL)));
      const path = join(this.#folder, `docket-${timeInName(now)}.tar`);
      const { bytes, lostFiles } = await backUp(this.#options, path, now, signal);
      await this.#remove((names) =>
        names.filter((it) => it.endsWith('.tar')).slice(0, -this.#keep),
      );
      const note =
        lostFiles > 0 ? `Files that are missing or damaged on the server: ${lostFiles}.` : null;
      this.#core.log.info({ path, bytes, lostFiles }, 'A backup has been made.');
      return { id, state: 'done', bytes, note };
    } catch (error) {
      if (!signal.aborted) this.#core.log.error(describeFault(error), 'A backup has failed.');
      if (isDiskFull(error)) return failure(id, DISK_FULL);
      return failure(id, signal.aborted ? undefined : (error as Error).message);
    }
  }

  /** Chooses among its own files only, the oldest first. */
  async #remove(choose: (names: string[]) => string[]): Promise<void> {
    const own = (await readdir(this.#folder)).filter((name) => OWN_NAME.test(name));
    for (const name of choose(own.sort())) await rm(join(this.#folder, name), { force: true });
  }

  async #end(transaction: Transaction, ending: Ending): Promise<void> {
    await endBackup(transaction.sql, ending);
    if (ending.note === null) return;
    const title = ending.state === 'failed' ? 'A backup has failed' : 'A backup lacks some files';
    await tellAdmins(this.#core, transaction, {
      title,
      body: ending.note,
      link: '/admin?tab=backups',
    });
  }
}

function failure(id: string, note = 'The server stopped before the backup was complete.'): Ending {
  return { id, state: 'failed', bytes: null, note };
}
