import { randomBytes } from 'node:crypto';
import { cp, readFile, symlink, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';

/** What the next build adds: enough that its download can be cut halfway. */
export const ADDED_BYTES = 16_000_000;

/** Copies the build into a folder, where a test may deploy over it. Gives the server's program. */
export async function install(folder: string) {
  await cp('dist', join(folder, 'dist'), { recursive: true });
  await cp('package.json', join(folder, 'package.json'));
  await symlink(resolve('node_modules'), join(folder, 'node_modules'));
  return join(folder, 'dist/server/docket.js');
}

/** The next build differs in its page, which has `data-build="next"`, and in one large file. */
export async function deployNext(folder: string) {
  const path = (name: string) => join(folder, 'dist/client', name);
  const edit = async (name: string, old: RegExp, next: string) =>
    writeFile(path(name), (await readFile(path(name), 'utf8')).replace(old, next));
  await writeFile(path('assets/next.wasm'), randomBytes(ADDED_BYTES));
  await edit('index.html', /<html/, '<html data-build="next"');
  await edit(
    'sw.js',
    /\{url:"index.html",revision:"\w+"\}/,
    '{url:"index.html",revision:"next"},{url:"assets/next.wasm",revision:null}',
  );
}
