import type { FastifyRequest, onRequestHookHandler, RouteOptions } from 'fastify';
import { Refusal } from '#shared/model/problem';
import type { Caller } from '../auth/tokens';
import { findVisitor } from '../visitors/visitors';
import type { Services } from './api';
import type { Shares } from './shares';

/** Puts a route behind its `access`. The check comes before a byte of the body is read. */
export function protect(route: RouteOptions, services: Services, shares: Shares): void {
  const access = route.config?.access;
  const isRead = route.method === 'GET';
  const check = access === 'anyone' ? [] : [checkToken(services, access)];
  const entry = access === 'anyone' ? [] : [...check, shares.hookFor(route)];
  route.onRequest = isRead ? [forbidCaching, ...entry] : entry;
  // A request can wait or be held back for minutes, and must not outlive its sender's rights.
  route.preValidation = check;
}

const forbidCaching: onRequestHookHandler = (_request, reply, done) => {
  reply.header('cache-control', 'no-store').header('x-content-type-options', 'nosniff');
  done();
};

function checkToken({ tokens, core }: Services, access: string | undefined): onRequestHookHandler {
  async function identify(token: string): Promise<Caller | undefined> {
    const caller = await tokens.identify(token);
    if (caller || access !== 'visitors too') return caller;
    const user = await findVisitor(core.database.reader, { token }, core.now());
    return user && { user, tokenId: '' };
  }

  function admit(request: FastifyRequest, caller: Caller | undefined): Refusal | undefined {
    if (!caller) return new Refusal('unauthorized', 'Sign in first: there is no valid token.');
    request.caller = caller;
    const isAllowed = caller.user.admin || access !== 'admins';
    return isAllowed ? undefined : new Refusal('forbidden', 'Only an admin may do this.');
  }

  return (request, _reply, done) => {
    const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    const recalled = token === undefined ? undefined : tokens.recall(token);
    if (recalled || token === undefined) return done(admit(request, recalled));
    identify(token).then((caller) => done(admit(request, caller)), done);
  };
}
