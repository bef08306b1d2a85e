import type { FastifyRequest, onSendAsyncHookHandler, RouteOptions } from 'fastify';
import type { AuditEntry } from '#shared/model/audit';
import { clipped, recordAct, type Act } from '../auth/audit';
import type { Plan } from '../commit/plans';
import type { Core } from '../core';
import type { Answer } from './errors';
import { peerOf } from './peer';

type Details = AuditEntry['details'];

/** The keys of a body whose text is logged. Of any other, only true, false or its name is. */
const HARMLESS = new Set([
  ...['username', 'displayName', 'email', 'groups', 'name', 'label', 'process', 'type'],
  ...['host', 'port', 'security', 'issuer', 'clientId', 'groupsClaim', 'days'],
]);

/** The keys that name what was acted on, most telling first. */
const SUBJECTS = ['username', 'name', 'process', 'type', 'id'];

const recorded = new WeakSet<FastifyRequest>();

/**
 * Logs each write for admins, and whatever else asks to be. A route that ends in `write` is logged
 * in its own transaction. This hook logs every other, and each refusal, before the answer leaves.
 */
export function audit(route: RouteOptions, core: Core): void {
  const isRead = route.method === 'GET' || route.method === 'HEAD';
  const isAudited = route.config?.audit ?? (route.config?.access === 'admins' && !isRead);
  if (!isAudited) return;
  route.config = { ...route.config, audit: isAudited };
  // The first clause of what the route says of itself.
  route.schema = { ...route.schema, 'x-audit': route.schema?.summary?.split(/[.,:](?: |$)/)[0] };

  const record: onSendAsyncHookHandler = async (request, reply, payload) => {
    if (recorded.has(request) || !isToBeLogged(request) || reply.statusCode === 429) return;
    const act = actOf(request, reply.statusCode < 400 ? undefined : codeIn(payload));
    await core.committer.write((it) => recordAct(it, act, core.now())).catch(core.report);
  };
  route.onSend = [route.onSend ?? [], record].flat() as RouteOptions['onSend'];
}

/** Has a plan that succeeds write its own entry. */
export function audited(core: Core, request: FastifyRequest, plan: Plan<Answer>): Plan<Answer> {
  if (!isToBeLogged(request)) return plan;
  return async (view) => {
    const work = await plan(view);
    return async (transaction) => {
      const answer = await work(transaction);
      if (answer.status >= 400) return answer;
      const act = actOf(request, undefined, answer.body);
      await recordAct(transaction, act, core.now());
      return answer;
    };
  };
}

/** Its entry is on disk: from this request, or from the one that it repeats. */
export function markRecorded(request: FastifyRequest): void {
  if (request.routeOptions.config.audit) recorded.add(request);
}

/** A stranger has no name to log, and must not be able to fill the disk. */
function isToBeLogged(request: FastifyRequest): boolean {
  const { audit: wanted = false } = request.routeOptions.config;
  return Boolean(request.caller) && (typeof wanted === 'function' ? wanted(request) : wanted);
}

function actOf(request: FastifyRequest, refusal: string | undefined, answer?: unknown): Act {
  const { schema, url } = request.routeOptions;
  const route = `${request.method} ${url}`;
  const path = Object.entries(request.params ?? {}).map(([key, it]) => [key, clipped(String(it))]);
  const { id, version, name } = (answer ?? {}) as Details;
  const details: Details = {
    ...(typeof id === 'string' && { id }),
    ...(typeof name === 'string' && { name }),
    ...(typeof version === 'number' && { version }),
    // A refused body may hold anything under any key.
    ...(!refusal && detailsOf(request.query, request.body)),
    ...Object.fromEntries(path),
  };
  const subject = SUBJECTS.map((key) => details[key]).find((it) => typeof it === 'string');
  return {
    act: schema?.['x-audit'] ?? route,
    route,
    username: request.caller.user.username,
    address: peerOf(request).address,
    subject: subject ?? null,
    refusal: refusal ?? null,
    details,
  };
}

function detailsOf(...parts: unknown[]): Details {
  const details: Details = {};
  const withheld: string[] = [];
  const objects = parts.filter((it) => it && typeof it === 'object' && !ArrayBuffer.isView(it));
  for (const [key, value] of objects.flatMap((it) => Object.entries(it as object))) {
    const isPlain = [value].flat().every((it) => typeof it !== 'object' || it === null);
    if (typeof value === 'boolean') details[key] = value;
    else if (HARMLESS.has(key) && isPlain) details[key] = clipped([value].flat().join(', '));
    else withheld.push(key);
  }
  return withheld.length > 0 ? { ...details, alsoSent: clipped(withheld.join(', ')) } : details;
}

/** Only the code, since a message can quote what was sent. */
function codeIn(payload: unknown): string {
  return /"code":"(\w+)"/.exec(String(payload))?.[1] ?? 'internal';
}
