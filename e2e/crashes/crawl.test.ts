import { beforeAll, expect, test } from 'vitest';
import {
  appWith,
  countsOf,
  deskAt,
  manyParts,
  note,
  PUBLISH,
} from '../../server/sources/testing/feed';
import { bundleVictim, openScene } from './testing/crash';

const [BEFORE, GONE, ADDED] = [300, 100, 300];

/** Each job leaves a note, so that one that is done twice shows. */
function appFor(bank) {
  const on = {
    onCrawlStart: [note('"start"')],
    onPublish: [
      PUBLISH,
      note('EVENT["action"] & " " & EVENT["key"]'),
      { rule: 'restCall', when: 'ITEM["code"] = "p450"', url: `${bank}/tell` },
    ],
    onCrawlEnd: [note('"end"')],
  };
  return appWith({ kind: 'http', url: `${bank}/parts`, key: 'code' }, { on });
}

/** Gives how far the crawl had come at the crash, or undefined if it was over before that came. */
async function crawlThrough(kill) {
  const scene = await openScene(appFor);
  const { server, bank } = scene;
  const desk = deskAt(server);
  const { respond } = bank;
  let items = manyParts(BEFORE);
  bank.respond = (heard) => (heard.url === '/parts' ? { body: items } : respond(heard));
  await desk.crawl();
  await desk.notes();

  items = manyParts(BEFORE + ADDED).slice(GONE);
  await server.queue.close();
  const run = await desk.post('/crawls');
  await server.stop();
  const wasKilled = await scene.crash(kill);
  const [{ progress }] = scene.rows(`SELECT progress FROM runs WHERE id = '${run.id}'`);

  await server.start();
  const counts = { added: ADDED, unchanged: BEFORE - GONE, deleted: GONE };
  expect(countsOf(await desk.finished(run))).toEqual(counts);
  expect(await desk.codes()).toEqual(items.map(({ code }) => code).sort());
  const notes = await desk.notes();
  expect([notes.length, new Set(notes).size]).toEqual([ADDED + GONE + 2, ADDED + GONE + 2]);
  expect(new Set(scene.keysSentTo('/tell')).size).toBe(1);
  await server.close();
  return wasKilled ? (JSON.parse(progress)?.crawl ?? {}) : undefined;
}

beforeAll(bundleVictim, 120_000);

test('G10: a crawl that is killed at a commit does each item once', async () => {
  const crashes = [];
  for (let after = 2; ; after += Math.ceil(after / 2)) {
    const left = await crawlThrough({ after });
    if (!left) break;
    crashes.push(left);
  }
  expect(crashes.some(({ added }) => added > 0 && added < ADDED)).toBe(true);
}, 600_000);

test('G10: a crawl that is killed in a call repeats it under the same key', async () => {
  expect(await crawlThrough({ during: '/tell' })).toMatchObject({ phase: 'listing', added: 150 });
}, 120_000);
