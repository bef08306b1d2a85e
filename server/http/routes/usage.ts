import * as z from 'zod';
import { ALL, equals, not } from '#shared/filters/filter';
import { typeNamed } from '#shared/model/app';
import { countByStatus, countDocuments } from '../../store/queries';
import { FOR_ADMINS, type Api, type Services } from '../api';

const counts = z.record(z.string(), z.int());

const usage = {
  summary: 'How many documents of a type are in each status, and have each of some fields filled',
  params: z.object({ type: z.string() }),
  querystring: z.strictObject({
    fields: z.string().default('').describe('Field names, with commas between them.'),
  }),
  response: { 200: z.object({ statuses: counts, filled: counts }) },
};

export function usageRoutes(api: Api, { core }: Services): void {
  const reader = core.searches.patientReader;

  api.get('/app/usage/:type', { config: FOR_ADMINS, schema: usage }, async ({ params, query }) => {
    const type = typeNamed(core.committer.config.app, params.type);
    const asked = query.fields.split(',');
    const filled: Record<string, number> = {};
    for (const { name, kind } of type.fields.values()) {
      if (!asked.includes(name)) continue;
      const isFilled = not(equals({ field: name, kind }, null));
      filled[name] = await countDocuments(reader, type.name, isFilled);
    }
    return { statuses: Object.fromEntries(await countByStatus(reader, type.name, ALL)), filled };
  });
}
