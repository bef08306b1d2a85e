import { Readable } from 'node:stream';
import contentDisposition from 'content-disposition';
import type { FastifyReply } from 'fastify';
import { Refusal } from '#shared/model/problem';
import type { Core } from '../core';
import { csvOf } from './csv';
import type { Format, Sheet } from './sheet';
import { xlsxOf } from './xlsx';
import { XLSX_TYPE } from './xlsx-parts';

const WRITERS = {
  csv: { write: csvOf, type: 'text/csv; charset=utf-8' },
  xlsx: { write: xlsxOf, type: XLSX_TYPE },
};

/** Rows are read only as fast as the caller takes them. A failure breaks the answer off. */
export function sendSheet(
  core: Core,
  reply: FastifyReply,
  sheet: Sheet,
  format: Format,
): FastifyReply {
  const { write, type } = WRITERS[format];
  const body = Readable.from(write(sheet), { objectMode: false });
  body.on('error', (error) => {
    if (!(error instanceof Refusal) && !reply.raw.closed) core.report(error);
  });
  const name = `${sheet.name.replace(/[/\\]/g, ' ')}.${format}`;
  return reply.type(type).header('content-disposition', contentDisposition(name)).send(body);
}
