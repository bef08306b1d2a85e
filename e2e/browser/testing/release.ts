import { randomBytes } from 'node:crypto';
import { cp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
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

/** Changes what a release with the next protocol and the next version of the device's tables would. */
const RAISES: [RegExp, (...parts: string[]) => string][] = [
  [/(?<=\{protocol:)\d+(?=,device:)/, raised],
  [/(?<=json\.protocol !== )\d+/, raised],
  [/(?<=Number\(json\.protocol\) > )\d+/, raised],
  [
    /version\((\d+)\)\.stores\(\{progress/,
    (_, it) => `version(${raised(it)}).stores({later:"",progress`,
  ],
  [
    /version\((\d+)\)\.stores\(\{updates/,
    (_, it) => `version(${raised(it)}).stores({later:"",updates`,
  ],
  [/(?<=\{url:"index.html",revision:")\w+/, () => 'next'],
  [/^(<!doctype html>\s*<html)/, (start) => `${start} data-build="next"`],
];

function raised(number: string) {
  return String(Number(number) + 1);
}

/** As `install`, for such a release. Every script has a new name, as after a real build. */
export async function installNext(folder: string) {
  const program = await install(folder);
  const scripts = new Set(await readdir(join(folder, 'dist/client/assets')));
  const renamed = (text: string) =>
    text.replace(/[\w.-]+\.js\b/g, (name) => (scripts.has(name) ? `next-${name}` : name));
  const unused = new Set(RAISES);

  for (const name of await readdir(join(folder, 'dist'), { recursive: true })) {
    const path = join(folder, 'dist', name);
    if (/\.js\.(br|gz)$/.test(name)) await rm(path);
    if (!/\.(js|html)$/.test(name)) continue;
    let text = await readFile(path, 'utf8');
    for (const raise of RAISES.filter(([pattern]) => pattern.test(text))) {
      text = text.replace(...raise);
      unused.delete(raise);
    }
    const change = name.startsWith('client') ? renamed : String;
    await rm(path);
    await writeFile(change(path), change(text));
  }
  if (unused.size > 0) throw new Error(`The build has no ${[...unused][0][0]}.`);
  return program;
}
