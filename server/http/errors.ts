import { randomUUID } from 'node:crypto';
import { STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { FastifyError, FastifyReply } from 'fastify';
import { problemFor, Refusal, type Problem, type ProblemCode } from '#shared/model/problem';
import { Throttled } from '../auth/throttle';
import type { Core } from '../core';
import { DISK_FULL, isDiskFull } from '../disk-full';
import { StoreUnavailable } from '../store/database';

export interface Answer {
  readonly status: number;
  readonly body: unknown;
}

const STATUSES: Record<ProblemCode, number> = {
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  wrong_status: 409,
  stale: 409,
  conflict: 409,
  waiting: 409,
  pending_files: 409,
  too_large: 413,
  invalid: 422,
  condition: 422,
  unconfirmed: 422,
  vetoed: 422,
  failed: 422,
  throttled: 429,
};

const FAULT = {
  status: 500,
  code: 'internal',
  message: 'The server met an error. Its log has the cause.',
};

const OUTAGE = {
  status: 503,
  code: 'unavailable',
  message: 'The database cannot be reached. Try again.',
};

const NO_ROOM = { status: 507, code: 'disk_full', message: DISK_FULL };

/** Whoever may read a problem's `detail` has had it put into the message by now. */
export function answerTo(problem: Problem): Answer {
  const { code, message, ...more } = problemFor({ admin: false }, problem);
  return { status: STATUSES[code], body: { error: { code, message, ...more } } };
}

export function sendError(
  reply: FastifyReply,
  error: FastifyError,
  report: Core['report'],
): FastifyReply {
  const problem = problemOf(error, reply);
  if (!problem) return sendFault(reply, error, report);
  if (error instanceof Throttled) reply.header('retry-after', error.seconds);
  if (problem.code === 'unauthorized') reply.header('www-authenticate', 'Bearer');
  const { status, body } = answerTo(problem);
  return reply.code(status).send(body);
}

/** Only a request that fails needs an id, so the others do not pay for one. */
function sendFault(reply: FastifyReply, error: Error, report: Core['report']): FastifyReply {
  const { method, routeOptions } = reply.request;
  const requestId = randomUUID();
  report(error, { requestId, method, route: routeOptions.url });
  const { status, ...fault } = faultOf(error);
  return reply.code(status).send({ error: { ...fault, requestId } });
}

function faultOf(error: Error): typeof FAULT {
  if (isDiskFull(error)) return NO_ROOM;
  return error instanceof StoreUnavailable ? OUTAGE : FAULT;
}

function problemOf(error: FastifyError, { request }: FastifyReply): Problem | undefined {
  if (error instanceof Refusal) return error.problem;
  if (isDiskFull(error)) return undefined;
  if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    const message = `This request may hold at most ${request.routeOptions.bodyLimit} bytes.`;
    return { code: 'too_large', message };
  }
  if (error.code === 'FST_ERR_CTP_INVALID_JSON_BODY') {
    return { code: 'invalid', message: 'The body is not valid JSON.' };
  }
  const isCallersFault = (error.statusCode ?? 500) < 500 || request.raw.readableAborted;
  return isCallersFault ? { code: 'invalid', message: error.message } : undefined;
}

/** For what never becomes a request that fastify could answer. */
export function refuseOnSocket(socket: Duplex, problem: Problem): void {
  const { status, body } = answerTo(problem);
  const json = JSON.stringify(body);
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    'Connection: close',
    'Content-Type: application/json; charset=utf-8',
    `Content-Length: ${Buffer.byteLength(json)}`,
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${json}`, () => socket.destroy());
}

export function refuseMalformed(error: { code: string }, socket: Duplex): void {
  if (!socket.writable) socket.destroy();
  else if (error.code === 'HPE_HEADER_OVERFLOW') {
    refuseOnSocket(socket, { code: 'too_large', message: 'The address or a header is too long.' });
  } else refuseOnSocket(socket, { code: 'invalid', message: 'The request could not be read.' });
}
