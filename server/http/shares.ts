import type { Socket } from 'node:net';
import type { FastifyRequest, onRequestHookHandler, RouteOptions } from 'fastify';
import type { Limits } from '#shared/model/limits';
import { Turns } from '../turns';

/** One user's requests that are under way: enough for forty tablets that share an account. */
const PLACES = 256;

/** A request that may hold megabytes takes this many of those. */
const BULKY_PLACES = 16;
const BULKY_BODY_BYTES = 256 * 1024;

/**
 * Bounds the work and the memory that one user can tie up (G12). A request waits with its body
 * unread, and keeps its place until its answer has been taken.
 */
export class Shares {
  readonly #turns: Turns;
  readonly #open = new WeakMap<Socket, Set<() => void>>();

  constructor(limits: Limits) {
    this.#turns = new Turns(PLACES, limits.waitingRequests);
  }

  hookFor(route: RouteOptions): onRequestHookHandler {
    return (request, reply, done) => {
      const { socket } = request.raw;
      const weight = isBulky(route, request) ? BULKY_PLACES : 1;
      this.#turns.enter(request.caller.user.username, weight).then((leave) => {
        if (socket.destroyed) return leave();
        const open = this.#openOn(socket).add(leave);
        reply.raw.once('close', () => open.delete(leave) && leave());
        done();
      }, done);
    };
  }

  /** An answer that waits behind another on its connection is never told that this has closed. */
  #openOn(socket: Socket): Set<() => void> {
    const known = this.#open.get(socket);
    if (known) return known;
    const open = new Set<() => void>();
    this.#open.set(socket, open);
    socket.once('close', () => open.forEach((leave) => open.delete(leave) && leave()));
    return open;
  }
}

/** A route that names what it consumes streams its body to disk. */
function isBulky({ config, schema }: RouteOptions, { headers }: FastifyRequest): boolean {
  if (schema?.consumes) return false;
  const isLarge = Number(headers['content-length']) > BULKY_BODY_BYTES;
  return config?.isBulky === true || isLarge || 'transfer-encoding' in headers;
}
