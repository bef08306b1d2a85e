import { wrap, type DBSchema, type IDBPDatabase, type IDBPObjectStore } from 'idb';
import type { IDBPTransaction, StoreNames } from 'idb';

/** A store's key, and the paths that it is also indexed by. */
export interface StoreLayout extends IDBObjectStoreParameters {
  readonly indexes?: readonly string[];
}

export type Layout<Schema extends DBSchema> = Record<StoreNames<Schema>, StoreLayout>;

/** The stores of one transaction, by name. */
export type Stores<
  Schema extends DBSchema,
  Name extends StoreNames<Schema>,
  Mode extends IDBTransactionMode = 'readwrite',
> = { readonly [Each in Name]: IDBPObjectStore<Schema, Name[], Each, Mode> };

/** A database in the browser. It opens when it is used, and again if the browser has closed it. */
export class IndexedDatabase<Schema extends DBSchema> {
  readonly storeNames: StoreNames<Schema>[];
  #connection: Promise<IDBPDatabase<Schema>> | undefined;
  #isClosed = false;

  constructor(
    readonly name: string,
    readonly layout: Layout<Schema>,
    readonly factory: Pick<IDBFactory, 'open'> = indexedDB,
  ) {
    this.storeNames = Object.keys(layout) as StoreNames<Schema>[];
  }

  read<Name extends StoreNames<Schema>, T>(
    names: Name[],
    work: (stores: Stores<Schema, Name, 'readonly'>) => Promise<T>,
  ): Promise<T> {
    return this.#transact(names, 'readonly', work);
  }

  /** Resolves once all of it is on disk (G1). If `work` throws, none of it is kept. */
  write<Name extends StoreNames<Schema>, T>(
    names: Name[],
    work: (stores: Stores<Schema, Name>) => Promise<T>,
  ): Promise<T> {
    return this.#transact(names, 'readwrite', work);
  }

  close(): void {
    this.#isClosed = true;
    this.#disconnect();
  }

  async #transact<Name extends StoreNames<Schema>, Mode extends IDBTransactionMode, T>(
    names: Name[],
    mode: Mode,
    work: (stores: Stores<Schema, Name, Mode>) => Promise<T>,
  ): Promise<T> {
    const begin = (it: IDBPDatabase<Schema>): IDBPTransaction<Schema, Name[], Mode> =>
      it.transaction(names, mode, { durability: 'strict' });
    // Safari drops the connection of a page in the background, and tells it only now.
    const transaction = await this.#connect()
      .then(begin)
      .catch(() => this.#reconnect().then(begin));
    const failure = transaction.done.catch((error: unknown) => error);
    try {
      const stores = names.map((name) => [name, transaction.objectStore(name)]);
      const result = await work(Object.fromEntries(stores));
      await transaction.done;
      return result;
    } catch (error) {
      abort(transaction);
      await failure;
      // A request that was cut short says only that. Its transaction knows why.
      throw transaction.error ?? error;
    }
  }

  #connect(): Promise<IDBPDatabase<Schema>> {
    return (this.#connection ??= this.#open());
  }

  #reconnect(): Promise<IDBPDatabase<Schema>> {
    this.#disconnect();
    return this.#connect();
  }

  #disconnect(): void {
    this.#connection?.then(
      (connection) => connection.close(),
      () => undefined,
    );
    this.#connection = undefined;
  }

  async #open(): Promise<IDBPDatabase<Schema>> {
    if (this.#isClosed) throw new Error('The database has been closed.');
    const request = this.factory.open(this.name);
    request.addEventListener('upgradeneeded', () => createStores(request.result, this.layout));
    const connection = (await wrap(request)) as IDBPDatabase<Schema>;
    // An open connection would keep the browser from deleting the database.
    connection.addEventListener('versionchange', () => connection.close());
    return connection;
  }
}

function createStores(database: IDBDatabase, layout: Record<string, StoreLayout>): void {
  for (const [name, { indexes = [], ...key }] of Object.entries(layout)) {
    const store = database.createObjectStore(name, key);
    for (const path of indexes) store.createIndex(path, path);
  }
}

function abort(transaction: Pick<IDBTransaction, 'abort'>): void {
  try {
    transaction.abort();
  } catch {
    // It has ended already.
  }
}
