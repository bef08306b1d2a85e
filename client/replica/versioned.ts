import { Dexie, type DexieOptions } from 'dexie';

export type Storage = Pick<DexieOptions, 'indexedDB' | 'IDBKeyRange'>;

// Served from this machine, Dexie would take that for development and trace every request.
Dexie.debug = false;

class NewerStorage extends Error {}

/** Whether a later build has upgraded the database. Dexie wraps the cause of a failed opening. */
export function isNewerStorage(error: { inner?: unknown } | Error): boolean {
  return ('inner' in error ? error.inner : error) instanceof NewerStorage;
}

/**
 * A database that outlives the build that made it. A released version never changes: the next is
 * declared after it, with an `upgrade` for the rows that need one.
 */
export class VersionedDatabase extends Dexie {
  constructor(name: string, storage?: Storage) {
    const factory = (): IDBFactory => (storage?.indexedDB as IDBFactory | undefined) ?? indexedDB;
    const guarded = {
      databases: () => factory().databases(),
      // Refused its own version, Dexie asks for whichever is there, and even adds tables to that.
      open(name: string, version?: number) {
        if (version === undefined) throw new NewerStorage();
        return factory().open(name, version);
      },
    };
    // Strict, because the screen says "saved" as soon as a transaction has ended (G1).
    super(name, {
      ...storage,
      indexedDB: guarded,
      chromeTransactionDurability: 'strict',
      cache: 'disabled',
    });
  }

  /** A later build in another tab waits until `makeWay` has closed this database. */
  onUpgrade(makeWay: () => void): void {
    this.on('versionchange', ({ newVersion }) => {
      if (!newVersion) return true;
      makeWay();
      // Keeps Dexie from closing at once, which it still does for a deletion.
      return false;
    });
  }
}
