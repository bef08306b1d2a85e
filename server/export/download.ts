import { Readable } from 'node:stream';
import contentDisposition from 'content-disposition';
import type { FastifyReply } from 'fastify';
import { Refusal } from '#shared/model/problem';
import type { Core } from '../core';
import { inPieces } from './sheet';

/** Content is read only as fast as the caller takes it. A failure breaks the answer off. */
export function sendFile(
  core: Core,
  reply: FastifyReply,
  name: string,
  content: AsyncIterable<string | Uint8Array>,
): FastifyReply {
  const body = Readable.from(content, { objectMode: false });
  body.on('error', (error) => {
    if (!(error instanceof Refusal) && !reply.raw.closed) core.report(error);
  });
  return reply.header('content-disposition', contentDisposition(name)).send(body);
}

export function jsonLines(
  values: AsyncIterable<unknown> | Iterable<unknown>,
): AsyncIterable<string> {
  return inPieces(values, (value) => `${JSON.stringify(value)}\n`);
}
