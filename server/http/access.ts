import type { FastifyRequest, onRequestHookHandler, RouteOptions } from 'fastify';
import { Refusal } from '#shared/model/problem';
import type { Caller, Tokens } from '../auth/tokens';

/** Puts a route behind its `access`. The check comes before a byte of the body is read. */
export function protect(route: RouteOptions, tokens: Tokens): void {
  const access = route.config?.access;
  const isRead = route.method === 'GET';
  const check = access === 'anyone' ? [] : [checkToken(tokens, access === 'admins')];
  route.onRequest = isRead ? [forbidCaching, ...check] : check;
  // A body can be held back for minutes, and must not outlive its sender's rights.
  if (!isRead) route.preValidation = check;
}

const forbidCaching: onRequestHookHandler = (_request, reply, done) => {
  reply.header('cache-control', 'no-store').header('x-content-type-options', 'nosniff');
  done();
};

function checkToken(tokens: Tokens, isForAdmins: boolean): onRequestHookHandler {
  function admit(request: FastifyRequest, caller: Caller | undefined): Refusal | undefined {
    if (!caller) return new Refusal('unauthorized', 'Sign in first: there is no valid token.');
    request.caller = caller;
    const isAllowed = caller.user.admin || !isForAdmins;
    return isAllowed ? undefined : new Refusal('forbidden', 'Only an admin may do this.');
  }

  return (request, _reply, done) => {
    const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    const recalled = token === undefined ? undefined : tokens.recall(token);
    if (recalled || token === undefined) return done(admit(request, recalled));
    tokens.identify(token).then((caller) => done(admit(request, caller)), done);
  };
}
