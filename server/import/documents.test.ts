import { expect, test, vi } from 'vitest';
import { startPeer } from '../effects/testing/peer';
import { openYard } from '../queue/testing/yard';

const KEY = { 'idempotency-key': 'k' };

async function withCalls() {
  const peer = await startPeer();
  const call = {
    rule: 'restCall',
    when: 'F["count"] > 0',
    url: `${peer.url}/{{F["title"]}}?id={{DOC["_id"]}}`,
  };
  const triggers = [{ name: 'ask', on: ['create'], vetoable: true, rules: [call] }];
  const yard = await openYard({ job: { triggers } }, { peer });
  return { ...yard, peer, called: () => peer.heard.map(({ url }) => url[1]) };
}

/** Fails the commit that would create the document with this title, as a crash would. */
function crashAt({ core: { database } }, title) {
  const transact = database.transaction;
  vi.spyOn(database, 'transaction').mockImplementation((work) =>
    transact(async (sql) => {
      const result = await work(sql);
      const found = await sql.get("SELECT 1 FROM documents WHERE fields ->> 'title' = ?", title);
      if (found) throw new Error('The power went.');
      return result;
    }),
  );
}

test('G2: rows that call out keep their place, and a resend after a crash repeats no row or call', async () => {
  const { server, admin, called } = await withCalls();
  const file = 'title,count\na,0\nb,1\nc,1\nd,0\ne,1\nf,0\n';
  const written = [];
  const listen = () =>
    server.core.committer.on('commit', ({ documents }) =>
      written.push(...documents.map(({ after }) => after.document.fields.title)),
    );
  listen();
  crashAt(server, 'e');
  expect((await admin.send('POST', '/import/job', file, KEY)).status).toBe(500);
  server.errors.length = 0;
  await server.restart();
  listen();

  const { body } = await admin.send('POST', '/import/job', file, KEY);
  expect(body).toMatchObject({ created: 6, refused: [] });
  expect(written.join('')).toBe('abcdef');
  expect(called()).toEqual(['b', 'c', 'e']);
});

test('G2: a create that is resent after a crash is the same command, with the same id', async () => {
  const { server, admin, peer } = await withCalls();
  const create = () =>
    admin.send('POST', '/documents/job', { fields: { title: 'a', count: 1 } }, KEY);
  crashAt(server, 'a');
  expect((await create()).status).toBe(500);
  server.errors.length = 0;
  await server.restart();
  const { id } = (await create()).body;
  expect(peer.heard.map(({ url }) => url)).toEqual([`/a?id=${id}`]);
});

test('a later row with the same key is refused, however it is written and however far down', async () => {
  const { admin } = await openYard();
  const between = Array.from({ length: 300 }, (_, index) => `${index + 10},other\n`).join('');
  const report = await admin.call(
    'POST',
    '/import/job?key=count',
    `count,title\n7,first\n${between}007,second\n`,
  );
  expect(report).toMatchObject({
    created: 301,
    updated: 0,
    refused: [{ row: 303, message: 'Row 2 has the same count. Keep one of the two.' }],
  });
  expect((await admin.list('job', { filter: 'count = 7' }))[0].fields.title).toBe('first');
});

test('a Markdown fence is never a document, and hides no row of totals', async () => {
  const { admin } = await openYard();
  const report = await admin.call(
    'POST',
    '/import/job',
    '```csv\ntitle,count\na,1\nTotal,1\n```\n',
  );
  expect(report.created).toBe(1);
  expect(report.refused.map(({ message }) => message)).toEqual([
    expect.stringMatching('totals'),
    expect.stringMatching('Markdown'),
  ]);
});
