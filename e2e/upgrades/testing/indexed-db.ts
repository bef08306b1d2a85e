import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';

// Writes IndexedDB as JSON and reads it back, with no Dexie, and no knowledge of today's tables.

export function newStorage() {
  return { indexedDB: new IDBFactory(), IDBKeyRange };
}

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function plain(value) {
  if (value instanceof Uint8Array) return { $bytes: Buffer.from(value).toString('base64') };
  if (value instanceof Blob) return { $blob: await value.text(), type: value.type };
  if (Array.isArray(value)) return Promise.all(value.map(plain));
  if (typeof value !== 'object' || value === null) return value;
  if (value.constructor !== Object) throw new Error(`A ${value.constructor.name} has no JSON.`);
  const entries = Object.entries(value).map(async ([key, inner]) => [key, await plain(inner)]);
  return Object.fromEntries(await Promise.all(entries));
}

function revived(_key, value) {
  if (value?.$bytes !== undefined) return new Uint8Array(Buffer.from(value.$bytes, 'base64'));
  return value?.$blob === undefined ? value : new Blob([value.$blob], { type: value.type });
}

async function dumpStore(store) {
  const { name, keyPath, autoIncrement } = store;
  const indexes = [...store.indexNames].map((it) => {
    const { name, keyPath, unique, multiEntry } = store.index(it);
    return { name, keyPath, unique, multiEntry };
  });
  const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(resultOf));
  const rows = keys.map((key, index) => ({ key, value: values[index] }));
  return { name, keyPath, autoIncrement, indexes, rows: await plain(rows) };
}

/** Files must hold text. */
export async function dumpStorage({ indexedDB }) {
  const dumps = [];
  for (const { name, version } of await indexedDB.databases()) {
    const database = await resultOf(indexedDB.open(name));
    const stores = [...database.objectStoreNames].map((store) =>
      dumpStore(database.transaction(store).objectStore(store)),
    );
    dumps.push({ name, version, stores: await Promise.all(stores) });
    database.close();
  }
  return dumps;
}

export async function storageFrom(json) {
  const storage = newStorage();
  for (const { name, version, stores } of JSON.parse(json, revived)) {
    const request = storage.indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      for (const { name, keyPath, autoIncrement, indexes, rows } of stores) {
        const store = request.result.createObjectStore(name, { keyPath, autoIncrement });
        for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
        for (const { key, value } of rows) store.put(value, keyPath ? undefined : key);
      }
    };
    (await resultOf(request)).close();
  }
  return storage;
}
