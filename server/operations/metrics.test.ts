import { expect, test } from 'vitest';
import { connectTablet } from '../devices/testing/tablet';
import { startPeer } from '../effects/testing/peer';
import { openShop } from '../effects/testing/shop';
import { startTestServer } from '../testing/server';

async function scrape({ metricsUrl }) {
  const lines = (await (await fetch(metricsUrl)).text()).matchAll(/^(\w.*) (\S+)$/gm);
  return Object.fromEntries([...lines].map(([, name, value]) => [name, Number(value)]));
}

test('there are no metrics unless they are given a port', async () => {
  const server = await startTestServer();
  expect(server.metricsUrl).toBeUndefined();
});

test('metrics count what the server does, and show what waits', async () => {
  const clock = { now: Date.parse('2027-03-01T12:00Z') };
  const peer = await startPeer(() => ({ body: [{ id: 1 }, { id: 2 }] }));
  const file = {
    processes: [{ name: 'tidy', rules: [] }],
    pipelines: [{ name: 'none', on: {} }],
    sources: [
      { name: 'feed', connector: { kind: 'http', url: peer.url, key: 'id' }, pipelines: ['none'] },
    ],
  };
  const options = { file, peers: [peer], metricsPort: 0, now: () => clock.now };
  const { server, approve } = await openShop([], options);
  await approve();
  await approve();
  await connectTablet(server.as('ann'));
  await server.admin.call('POST', '/sources/feed/crawls', {});
  await server.settle();
  await server.backups.start('admin');
  await server.backups.idle();
  await server.admin.call('POST', '/queue/hold');
  await server.admin.call('POST', '/processes/tidy/runs', {});
  clock.now += 90_000;

  const route = 'route="POST /api/documents/:type/:id/actions/:name"';
  const metrics = await scrape(server);
  expect(server.metricsUrl).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(metrics).toMatchObject({
    [`docket_requests_total{${route},status="200"}`]: 1,
    [`docket_requests_total{${route},status="409"}`]: 1,
    [`docket_request_seconds_count{${route}}`]: 2,
    'docket_commands_total{verdict="applied"}': 2,
    'docket_commands_total{verdict="refused"}': 1,
    'docket_runs{state="pending"}': 1,
    'docket_crawl_items{source="feed"}': 2,
    docket_queue_age_seconds: 90,
    docket_queue_held: 1,
    docket_sockets: 1,
    docket_inbox_entries: 0,
    docket_backup_timestamp_seconds: clock.now / 1000 - 90,
  });
  expect(metrics.docket_commit_jobs_sum).toBeGreaterThanOrEqual(3);
  expect(metrics.process_resident_memory_bytes).toBeGreaterThan(0);
  expect(metrics).toHaveProperty('nodejs_eventloop_lag_p99_seconds');
});

test('no caller can add a series', async () => {
  const server = await startTestServer({ metricsPort: 0 });
  for (const name of ['one', 'two']) {
    await server.admin.send('GET', `/documents/${name}?filter=${name}`);
    await server.anonymous.send('POST', `/${name}`);
  }
  const series = Object.keys(await scrape(server));
  expect(series.filter((name) => name.startsWith('docket_requests_total'))).toEqual([
    'docket_requests_total{route="GET /api/documents/:type",status="404"}',
    'docket_requests_total{route="none",status="404"}',
  ]);
});
