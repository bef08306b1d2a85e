import * as z from 'zod';
import { auditEntry } from '#shared/model/audit';
import { clipped } from '../../auth/audit';
import { userNamed } from '../../auth/users';
import { auditedActs, listAudit } from '../../store/audit';
import { FOR_ADMINS, type Api, type Services } from '../api';
import { pageOf } from '../paging';

const text = z.string().overwrite(clipped);
const moment = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], 'Expected a date, or a date and time')
  .overwrite((given) => (Number.isNaN(Date.parse(given)) ? given : new Date(given).toISOString()));

const list = {
  summary: 'The audit log, newest first',
  querystring: z.strictObject({
    name: text.trim().optional().describe('Who acted, or the name of what was acted on.'),
    act: text.optional(),
    refused: z.stringbool().optional(),
    since: moment.optional(),
    until: moment.optional().describe('Exclusive.'),
    limit: z.coerce.number().int().min(1).max(1_000).default(50),
    cursor: text.optional(),
  }),
  response: { 200: z.object({ entries: z.array(auditEntry), next: z.string().nullable() }) },
};

const acts = {
  summary: 'The kinds of act that the audit log holds',
  response: { 200: z.object({ acts: z.array(z.string()) }) },
};

export function auditRoutes(api: Api, { core }: Services): void {
  const config = FOR_ADMINS;
  const { reader } = core.database;

  api.get('/audit', { config, schema: list }, async ({ query }) => {
    const name = userNamed(core.committer.config, query.name ?? '')?.username ?? query.name;
    const found = await listAudit(reader, { ...query, name, limit: query.limit + 1 });
    const { page, next } = pageOf(found, query.limit, ({ id }) => id);
    return { entries: page, next };
  });

  api.get('/audit/acts', { config, schema: acts }, async () => ({
    acts: await auditedActs(reader),
  }));
}
