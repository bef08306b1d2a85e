import { Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import type { FileValue } from '#shared/files/file';
import { fileValue } from '#shared/files/schemas';
import type { DocumentType } from '#shared/model/app';
import type { Document, Json } from '#shared/model/document';
import type { HistoryEntry } from '#shared/model/history';
import type { User } from '#shared/model/user';
import type { Core } from '../core';
import { findApp } from '../store/apps';
import { findDocument, idsOfType } from '../store/documents';
import { holdingsIn } from '../store/files';
import { historyThrough } from '../store/history';
import { csvOf } from './csv';
import { sheetOf } from './documents';
import { jsonLines } from './download';

type Content = () => AsyncIterable<string | Uint8Array> | Iterable<string>;

type Entry = HistoryEntry & { readonly document: string };

const HISTORY_HEADINGS = [
  'Document',
  'Version',
  'At',
  'User',
  'Cause',
  'Field',
  'Line',
  'Old',
  'New',
];

/** A zip of all that an installation holds, for other programs to read. It has no secret (G6). */
export async function* exportEverything(core: Core, admin: User): AsyncIterable<Buffer> {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  let reading: Readable | undefined;
  zip.on('error', (error) => output.destroy(error));
  const add = (name: string, content: Content): void =>
    zip.addReadStreamLazy(name, { compress: !name.startsWith('files/') }, (give) => {
      reading = Readable.from(content(), { objectMode: false });
      give(
        null,
        reading.on('error', (error) => output.destroy(error)),
      );
    });

  void (async () => {
    for await (const [name, content] of partsOf(core, admin)) {
      if (output.destroyed) return;
      add(name, content);
    }
    zip.end();
  })().catch((error) => output.destroy(error));
  try {
    yield* output;
  } finally {
    reading?.destroy();
  }
}

async function* partsOf(core: Core, user: User): AsyncIterable<[string, Content]> {
  const { app, users } = core.committer.config;
  const { file = { format: 1 } } = (await findApp(core.database.reader, app.version)) ?? {};
  yield ['app.json', () => [JSON.stringify(file, null, 2)]];
  yield ['users.jsonl', () => jsonLines(users.values())];

  for (const type of app.types.values()) {
    const folder = `types/${type.name}`;
    async function* documentsCsv(): AsyncIterable<string> {
      yield* csvOf(await sheetOf(core, { app, type, user }, pagesOf(documentsOf(core, type))));
    }
    const sheet = { name: type.label, timezone: app.timezone, headings: HISTORY_HEADINGS };
    yield [`${folder}/documents.jsonl`, () => jsonLines(documentsOf(core, type))];
    yield [`${folder}/documents.csv`, documentsCsv];
    yield [`${folder}/history.jsonl`, () => jsonLines(historyOf(core, type))];
    yield [`${folder}/history.csv`, () => csvOf({ ...sheet, rows: rowsOf(historyOf(core, type)) })];
  }
  for (const type of app.types.values()) {
    for await (const id of idsOfType(core.database.reader, type.name)) {
      yield* filesOf(core, type, id);
    }
  }
}

async function* documentsOf({ database }: Core, type: DocumentType): AsyncIterable<Document> {
  for await (const id of idsOfType(database.reader, type.name)) {
    const document = await findDocument(database.reader, id);
    if (document) yield { ...document, members: undefined };
  }
}

async function* pagesOf(documents: AsyncIterable<Document>): AsyncIterable<Document[]> {
  for await (const document of documents) yield [document];
}

/** That of deleted documents too. */
async function* historyOf({ database }: Core, type: DocumentType): AsyncIterable<Entry> {
  for await (const document of idsOfType(database.reader, type.name)) {
    for await (const entry of historyThrough(database.reader, document)) {
      yield { document, ...entry };
    }
  }
}

/** One for each value that changed. */
async function* rowsOf(history: AsyncIterable<Entry>): AsyncIterable<string[]> {
  const text = (value: Json): string =>
    typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');
  for await (const { document, version, at, user, cause, kind, status, changes } of history) {
    const start = [document, String(version), at, user, cause ?? kind];
    if (status) yield [...start, 'status', '', text(status.old), status.new];
    for (const it of changes) yield [...start, it.field, it.line ?? '', text(it.old), text(it.new)];
    if (!status && changes.length === 0) yield [...start, '', '', '', ''];
  }
}

/** By their form, since history may hold fields that the app no longer has. */
function filesNamedIn(value: unknown): FileValue[] {
  if (typeof value !== 'object' || value === null) return [];
  const file = 'hash' in value && fileValue.safeParse(value).data;
  return file ? [file] : Object.values(value).flatMap(filesNamedIn);
}

/** Those that a document has now keep their names. Another of the same name starts with its hash. */
async function* filesOf(
  core: Core,
  type: DocumentType,
  id: string,
): AsyncIterable<[string, Content]> {
  const { reader } = core.database;
  const named = [filesNamedIn((await findDocument(reader, id))?.fields)];
  for await (const entry of historyThrough(reader, id)) named.push(filesNamedIn(entry));
  const taken = new Map<string, string>();
  for (const { hash, name: given } of named.flat()) {
    const plain = given.replace(/[\\/:*?"<>|]|^\.+$/g, '_');
    const isClash = (taken.get(plain.toLowerCase()) ?? hash) !== hash;
    const name = isClash ? `${hash.slice(0, 12)} ${plain}` : plain;
    if (taken.has(name.toLowerCase())) continue;
    taken.set(name.toLowerCase(), hash);
    const holdings = await holdingsIn(reader, hash, { kind: 'document', holder: id });
    const content = holdings.some(({ isWhole }) => isWhole) && (await core.files.find(hash));
    if (content) yield [`files/${type.name}/${id}/${name}`, () => content.stream()];
  }
}
