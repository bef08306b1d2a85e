import { expect, test } from 'vitest';
import { countsOf, note, openFeed, parts, PUBLISH } from './testing/feed';

const CRAWL = { rule: 'startCrawl', source: 'stock' };

/** Runs the rules as a process, and gives the source's crawls, oldest first. */
async function crawlsAfter({ server, publish }, rules, more = {}) {
  await publish({ processes: [{ name: 'sync', rules }], ...more });
  await server.admin.call('POST', '/processes/sync/runs', {});
  await server.settle();
  return (await server.admin.call('GET', '/runs?name=source:stock')).runs.reverse();
}

test('a rule starts a crawl, unless its run fails', async () => {
  const desk = await openFeed(parts('a'));
  expect(await crawlsAfter(desk, [CRAWL, { rule: 'terminate' }])).toEqual([]);
  const crawls = await crawlsAfter(desk, [CRAWL, CRAWL, { ...CRAWL, full: true }]);
  expect(crawls.map(countsOf)).toEqual([{ added: 1 }, { unchanged: 1 }, { updated: 1 }]);
  expect(await desk.codes()).toEqual(['a']);
});

test('a rule gives a crawl its parameters, and only those that the source has', async () => {
  const desk = await openFeed(parts('a'));
  const app = { on: { onCrawlStart: [note('V["depot"]')] }, source: { parameters: ['depot'] } };
  const run = (rule) => crawlsAfter(desk, [{ ...CRAWL, ...rule }], app);
  await run({ parameters: { depot: '"North"' } });
  expect(await desk.notes()).toEqual(['North']);
  await expect(run({ parameters: { shelf: 1 } })).rejects.toThrow('no parameter named');
  await expect(run({ source: 'other' })).rejects.toThrow('no source named');
});

test('G12: a crawl that starts itself comes to an end', async () => {
  const desk = await openFeed(parts('a'), {}, { limits: { chainDepth: 4 } });
  const on = { onPublish: [PUBLISH], onCrawlEnd: [CRAWL] };
  const crawls = await crawlsAfter(desk, [CRAWL], { on });
  expect(crawls).toHaveLength(4);
  expect(crawls.at(-1).error.message).toMatch('more than 4 deep');
});
