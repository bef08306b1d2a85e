import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import type { Document } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import type { Core } from '../../core';
import { pagesOf } from '../../export/pages';
import { SHEET } from '../../import/table';
import { countDocuments } from '../../store/queries';
import { documentsDoneBy } from '../../store/run-documents';
import { BULKY, type Api, type Services } from '../api';
import { listQuery, narrowingOf } from '../list';
import { readingOf, type Reading } from '../reading';
import { runOpenTo } from '../runs';

const list = z.array(z.string().min(1));
const commaList = z.string().transform((text) => text.split(',').filter(Boolean));

const choice = listQuery.pick({ filter: true, search: true, sort: true }).extend({
  format: z.enum(['csv', 'xlsx']).default('csv'),
  ids: list.optional().describe('Only these documents, and without a sort in this order.'),
  runs: list.max(1_000).optional().describe('What these bulk actions did, in place of the rest.'),
});

type Choice = z.output<typeof choice>;

const params = z.object({ type: z.string() });

const byQuery = {
  summary: 'The documents that you can see, as a spreadsheet',
  params,
  querystring: choice.extend({ ids: commaList.optional(), runs: commaList.optional() }),
};

const byBody = { summary: 'The same, for more ids than an address holds', params, body: choice };

export function exportRoutes(api: Api, { core }: Services): void {
  async function send(reply: FastifyReply, type: string, chosen: Choice): Promise<FastifyReply> {
    const reading = await readingOf(core, reply.request.caller.user, type);
    const { sheetOf } = await import('../../export/documents');
    const { sendSheet } = await import('../../export/send');
    const pages = await (chosen.runs ? doneBy : selected)(core, reading, chosen);
    return sendSheet(core, reply, await sheetOf(core, reading, pages), chosen.format);
  }

  api.get('/export/:type', { schema: byQuery, config: BULKY }, ({ params, query }, reply) =>
    send(reply, params.type, query),
  );
  api.post('/export/:type', { schema: byBody, config: BULKY }, ({ params, body }, reply) =>
    send(reply, params.type, body),
  );
}

type Pages = AsyncIterable<Document[]>;

async function selected(core: Core, reading: Reading, chosen: Choice): Promise<Pages> {
  const reader = core.searches.readerFor(reading.user.username);
  const { filter, sorts } = narrowingOf(core, reading, chosen);
  const type = reading.type.name;
  if (chosen.format === 'xlsx' && !chosen.ids) {
    const count = await countDocuments(reader, type, filter);
    if (count >= SHEET.rows) {
      throw (await import('../../export/xlsx')).tooManyRows();
    }
  }
  return pagesOf(reader, { type, filter, sorts, ids: chosen.ids });
}

async function doneBy(core: Core, { type, user }: Reading, { runs = [] }: Choice): Promise<Pages> {
  const { reader } = core.database;
  for (const id of runs) {
    const { queued, finishedAt } = await runOpenTo(reader, user, id);
    if (queued.task.kind !== 'action' || queued.task.type !== type.name) {
      throw new Refusal('invalid', `Run ${id} is not a bulk action on this type.`);
    }
    if (finishedAt === null) throw new Refusal('waiting', `Run ${id} has not finished yet.`);
  }
  return documentsDoneBy(reader, [...new Set(runs)]);
}
