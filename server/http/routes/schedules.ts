import * as z from 'zod';
import { values } from '#shared/model/command';
import { upcoming } from '../../schedules/upcoming';
import { instant } from '../answers';
import { FOR_ADMINS, type Api, type Services } from '../api';

const summary = z.object({
  kind: z.enum(['action', 'process', 'crawl']),
  name: z.string(),
  label: z.string(),
  schedule: values,
  timezone: z.string(),
  active: z.boolean(),
  next: z.array(instant),
});

const schema = {
  summary: 'Every schedule and timer, with its next times',
  querystring: z.strictObject({ count: z.coerce.number().int().min(1).max(100).default(5) }),
  response: { 200: z.object({ schedules: z.array(summary) }) },
};

export function scheduleRoutes(api: Api, { core }: Services): void {
  api.get('/schedules', { schema, config: FOR_ADMINS }, async ({ query }) => ({
    schedules: await upcoming(core.database.reader, core.committer.config.app, query.count),
  }));
}
