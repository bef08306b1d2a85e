import type { FastifyInstance } from 'fastify';
import type { Log } from './log';

/** Names the route and not the address, which may hold a filter or a name. */
export function logRequests(http: FastifyInstance, log: Log): void {
  if (!log.isLevelEnabled('debug')) return;
  http.addHook('onResponse', ({ method, routeOptions }, reply, done) => {
    const answer = { status: reply.statusCode, milliseconds: Math.round(reply.elapsedTime) };
    log.debug({ method, route: routeOptions.url, ...answer }, 'A request was answered.');
    done();
  });
}
