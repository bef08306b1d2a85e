import type { FastifyRequest } from 'fastify';
import { clipped } from '../auth/audit';
import type { Peer } from '../auth/sign-ins';

/** `ip` is the socket's peer, unless that is a proxy which the server was told to trust. */
export function peerOf({ ip, headers }: FastifyRequest): Peer {
  const browser = headers['user-agent'];
  return { address: clipped(ip ?? ''), browser: browser ? clipped(browser) : null };
}
