import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { extract, pack } from 'tar-stream';

// A fixture keeps each archive as a folder that can be read. None of Docket's code packs it again.

export async function put(path, content) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
}

/** Each file's name and bytes, in the order of the names. */
export async function entriesIn(folder) {
  const found = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = found.filter((it) => it.isFile()).map((it) => join(it.parentPath, it.name));
  const read = async (path) => [relative(folder, path).replaceAll('\\', '/'), await readFile(path)];
  return Promise.all(paths.sort().map(read));
}

export async function unpackBackup(file, folder) {
  for await (const entry of createReadStream(file).pipe(extract())) {
    const [{ name }, bytes] = [entry.header, await buffer(entry)];
    const plainName = name.replace(/\.gz$/, '');
    await put(join(folder, plainName), plainName === name ? bytes : gunzipSync(bytes));
  }
}

function sha256(bytes) {
  return createHash('sha256').update(bytes).digest('hex');
}

/** The checksum is made again, since no two versions of zlib need compress alike. */
export async function packBackup(folder, file) {
  const all = await entriesIn(folder);
  const under = (start) => all.filter(([name]) => name.startsWith(start));
  const tables = await tablesOf(folder);
  const entries = [
    ...under('docket-backup.json'),
    ...tables.map(({ name, bytes }) => [`${name}.gz`, gzipSync(bytes)]),
    ...under('files/'),
  ];
  const listing = entries.map(([name, bytes]) => `${sha256(bytes)}  ${name}\n`).join('');
  const summary = { ...(await summaryOf(folder)), sha256: sha256(listing) };

  const tar = pack();
  for (const [name, bytes] of entries) tar.entry({ name }, bytes);
  tar.entry({ name: 'summary.json' }, JSON.stringify(summary));
  tar.finalize();
  await writeFile(file, tar);
}

async function summaryOf(folder) {
  return JSON.parse(await readFile(join(folder, 'summary.json'), 'utf8'));
}

/** The pages of a backup's tables, each table after those that it refers to. */
export async function tablesOf(folder) {
  const entries = await entriesIn(folder);
  return Object.keys((await summaryOf(folder)).tables).flatMap((table) =>
    entries
      .filter(([name]) => name.startsWith(`tables/${table}/`))
      .map(([name, bytes]) => ({ table, name, bytes })),
  );
}
