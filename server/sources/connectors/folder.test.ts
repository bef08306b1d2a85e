import { mkdir, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { startPeer } from '../../effects/testing/peer';
import { startTestServer } from '../../testing/server';
import { appWith, countsOf, deskAt, parts, PUBLISH, scratchFolder } from '../testing/feed';

const ON = {
  onPublish: [{ ...PUBLISH, fields: { code: 'ITEM["path"]', name: 'ITEM["content"]' } }],
};

/** `open` is allowed. `open-not`, beside it, is not. */
async function openFolders(files = {}) {
  const top = await scratchFolder();
  const [open, closed] = [join(top, 'open'), join(top, 'open-not')];
  for (const [name, text] of Object.entries({ '../open-not/private.txt': 'Private', ...files })) {
    await mkdir(dirname(join(open, name)), { recursive: true });
    await writeFile(join(open, name), text);
  }
  await mkdir(open, { recursive: true });
  const reach = { allowFolders: [open], allowHosts: ['127.0.0.1'] };
  const server = await startTestServer({ reach });
  const use = (settings) =>
    server.admin.publish(appWith({ kind: 'folder', ...settings }, { on: ON }));
  const refusalOf = async (connector) =>
    (await server.admin.send('POST', '/sources/preview', { connector })).body.error?.message;
  return { ...deskAt(server), server, open, closed, reach, use, refusalOf };
}

test('a folder is crawled with those inside it', async () => {
  const files = { 'in/a.txt': 'One', 'in/deep/er/B.TXT': 'Two', 'in/c.txt': '', 'in/d.png': '' };
  const { server, open, use, crawl, codes, failures } = await openFolders(files);
  await use({ path: 'in', names: '*.txt', content: 'text' });
  await crawl();
  expect(await codes()).toEqual(['a.txt', 'c.txt', 'deep/er/B.TXT']);

  await writeFile(join(open, 'in/a.txt'), 'One more');
  await writeFile(join(open, 'in/c.txt'), Buffer.from([0xff]));
  await rm(join(open, 'in/deep'), { recursive: true });
  expect(countsOf(await crawl())).toEqual({ updated: 1, deleted: 1, failed: 1 });
  expect((await failures())[0].problem.message).toBe('"c.txt": It is not text in UTF-8.');
  expect(await server.admin.list('part', { filter: 'name = "One more"' })).toHaveLength(1);

  await rm(join(open, 'in'), { recursive: true });
  expect((await crawl()).error.message).toMatch(/There is nothing at/);
  expect(await codes()).toEqual(['a.txt', 'c.txt']);
});

test('a link is followed within the allowed folders, and neither out of them nor round', async () => {
  const { open, closed, use, crawl, codes, failures } = await openFolders({
    'in/a': '',
    'by/b': '',
  });
  const links = { near: '../by', round: '.', up: '..', out: closed, file: `${closed}/private.txt` };
  for (const [name, target] of Object.entries(links)) await symlink(target, join(open, 'in', name));
  await use({ path: 'in', content: 'text' });
  await crawl();
  expect(await codes()).toEqual(['a', 'near/b']);
  expect((await failures()).map(({ item }) => item.link).sort()).toEqual(['file', 'out']);
});

test("no folder is allowed by default, and Docket's own never", async () => {
  const { server, open, closed, reach, refusalOf } = await openFolders({ 'a.csv': 'code\n1' });
  await symlink(closed, join(open, 'out'));
  for (const path of [closed, '../open-not', 'out', 'out/private.txt', `${closed}/none`]) {
    expect(await refusalOf({ kind: 'folder', path })).toMatch(/not in DOCKET_ALLOW_FOLDERS/);
    expect(await refusalOf({ kind: 'spreadsheet', path, key: 'a' })).toMatch(/not in DOCKET/);
  }
  reach.allowFolders = [server.data];
  expect(await refusalOf({ kind: 'folder', path: '.' })).toMatch(/Docket's own data/);
  reach.allowFolders = [];
  expect(await refusalOf({ kind: 'folder', path: open })).toMatch(/not in DOCKET_ALLOW_FOLDERS/);
});

test('the file publisher writes, removes and appends, and only in its folder', async () => {
  const { server, open, closed, crawl, failures } = await openFolders({ 'out/keep': '' });
  await symlink(closed, join(open, 'out/link'));
  let items = parts('a', 'sub/b', '../escape', 'link/escape');
  const peer = await startPeer(() => ({ body: items }));
  const onPublish = [
    { rule: 'publishToFile', folder: 'out', name: '{{ITEM["code"]}}.json' },
    { rule: 'publishToFile', folder: '.', name: 'log.jsonl', append: true },
  ];
  const connector = { kind: 'http', url: peer.url, key: 'code' };
  await server.admin.publish(appWith(connector, { on: { onPublish } }));
  expect(countsOf(await crawl())).toEqual({ added: 2, failed: 2 });
  expect((await failures()).map(({ key }) => key)).toEqual(['../escape', 'link/escape']);
  expect(JSON.parse(await readFile(join(open, 'out/sub/b.json'), 'utf8'))).toEqual(items[1]);
  expect(await readdir(closed)).toEqual(['private.txt']);

  items = items.slice(1);
  await crawl();
  expect((await readdir(join(open, 'out'))).sort()).toEqual(['keep', 'link', 'sub']);
  const lines = (await readFile(join(open, 'log.jsonl'), 'utf8')).trim().split('\n');
  expect(
    lines.map((line) => JSON.parse(line)).map(({ action, key }) => `${action} ${key}`),
  ).toEqual(['add a', 'add sub/b', 'delete a']);
});
