import type { FastifyReply } from 'fastify';
import type { Core } from '../core';
import { csvOf } from './csv';
import { sendFile } from './download';
import type { Format, Sheet } from './sheet';
import { xlsxOf } from './xlsx';
import { XLSX_TYPE } from './xlsx-parts';

const WRITERS = {
  csv: { write: csvOf, type: 'text/csv; charset=utf-8' },
  xlsx: { write: xlsxOf, type: XLSX_TYPE },
};

export function sendSheet(
  core: Core,
  reply: FastifyReply,
  sheet: Sheet,
  format: Format,
): FastifyReply {
  const { write, type } = WRITERS[format];
  const name = `${sheet.name.replace(/[/\\]/g, ' ')}.${format}`;
  return sendFile(core, reply.type(type), name, write(sheet));
}
