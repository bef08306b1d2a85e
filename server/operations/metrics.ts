import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { Refusal } from '#shared/model/problem';
import type { Core } from '../core';
import { inTime, type Readiness } from './readiness';
import { storeMetrics } from './store-metrics';

interface Watched {
  readonly core: Core;
  readonly http: FastifyInstance;
  readonly readiness: Readiness;
  readonly sockets: { count(): number };
}

export interface Metrics {
  readonly url: string;
  close(): void;
}

const SECONDS = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10];

/** On a port of their own, so that no proxy passes them on and no sign-in needs the database. */
export async function serveMetrics(
  watched: Watched,
  port: number,
  host = '127.0.0.1',
): Promise<Metrics> {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  countRequests(registry, watched);
  countCommits(registry, watched);
  gaugeServer(registry, watched);

  async function scrape(): Promise<string> {
    // During an outage the rest matters most, and `docket_ready` tells of the outage.
    const stored = await inTime(storeMetrics(watched.core)).catch(() => new Registry());
    return Registry.merge([registry, stored]).metrics();
  }

  const server = createServer((request, response) => {
    if (request.url?.split('?')[0] !== '/metrics') return void response.writeHead(404).end();
    scrape().then(
      (text) => response.writeHead(200, { 'content-type': registry.contentType }).end(text),
      (error) => {
        watched.core.report(error);
        response.writeHead(500).end();
      },
    );
  });
  await once(server.listen(port, host), 'listening').catch(({ message }: Error) => {
    throw new Refusal('conflict', `DOCKET_METRICS_PORT will not do: ${message}`);
  });
  const { address, family, port: taken } = server.address() as AddressInfo;
  return {
    url: `http://${family === 'IPv6' ? `[${address}]` : address}:${taken}/metrics`,
    close: () => server.close().closeAllConnections(),
  };
}

/** Labelled by the route's pattern, so that no caller can add a series. */
function countRequests(registry: Registry, { http }: Watched): void {
  const requests = new Counter({
    name: 'docket_requests_total',
    help: 'HTTP requests that were answered.',
    labelNames: ['route', 'status'],
    registers: [registry],
  });
  const seconds = new Histogram({
    name: 'docket_request_seconds',
    help: 'The time from a request to the end of its answer.',
    labelNames: ['route'],
    buckets: SECONDS,
    registers: [registry],
  });
  http.addHook('onResponse', ({ method, routeOptions: { url } }, reply, done) => {
    const route = url ? `${method} ${url}` : 'none';
    requests.inc({ route, status: reply.statusCode });
    seconds.observe({ route }, reply.elapsedTime / 1000);
    done();
  });
}

function countCommits(registry: Registry, { core }: Watched): void {
  const commands = new Counter({
    name: 'docket_commands_total',
    help: 'Commands from devices, REST and imports. A resend does not count.',
    labelNames: ['verdict'],
    registers: [registry],
  });
  const jobs = new Histogram({
    name: 'docket_commit_jobs',
    help: 'How many writes shared a transaction.',
    buckets: [1, 4, 16, 64, 256],
    registers: [registry],
  });
  const seconds = new Histogram({
    name: 'docket_commit_seconds',
    help: 'How long a transaction took, with the wait for the lock and the disk.',
    buckets: SECONDS,
    registers: [registry],
  });
  core.committer.on('batch', (batch) => {
    jobs.observe(batch.jobs);
    seconds.observe(batch.milliseconds / 1000);
    for (const [verdict, count] of Object.entries(batch.commands)) commands.inc({ verdict }, count);
  });
}

function gaugeServer(registry: Registry, { core, readiness, sockets }: Watched): void {
  const gauge = (name: string, help: string, read: () => Promise<number | boolean>): Gauge =>
    new Gauge({
      name,
      help,
      registers: [registry],
      async collect() {
        this.set(Number(await read()));
      },
    });
  gauge('docket_ready', 'Whether it is ready.', async () => !(await readiness.hindrance()));
  gauge('docket_leader', 'Whether it leads the others.', async () => core.cluster.isLeader);
  gauge('docket_sockets', 'WebSockets of devices and the studio.', async () => sockets.count());
}
