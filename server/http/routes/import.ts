import { Mutex } from 'async-mutex';
import * as z from 'zod';
import type { Import } from '../../import/import';
import { withUpload, type Upload } from '../../import/upload';
import { importAnswer } from '../answers';
import type { Api, Services } from '../api';
import { readingOf } from '../reading';
import { answering, commitPart, write } from '../writes';

const schema = {
  summary: 'Create and update documents from the rows of a CSV file',
  params: z.object({ type: z.string() }),
  querystring: z.strictObject({
    key: z.string().optional().describe('The field by which a row finds its document.'),
    decimal: z.enum(['point', 'comma']).optional(),
    dateOrder: z.enum(['dmy', 'mdy', 'ymd']).optional(),
  }),
  consumes: ['text/csv'],
  body: z.unknown().meta({ type: 'string', description: 'CSV in UTF-8.' }),
  response: { 200: importAnswer },
};

export function importRoutes(api: Api, { core }: Services): void {
  // One import at a time for each user, so that nobody can fill the disk with uploads.
  const turns = new Map<string, Mutex>();

  api.register(async (scope: Api) => {
    // The body is left unread, for the route to stream.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', (_request, _body, done) => done(null));

    scope.post('/import/:type', { schema }, async ({ caller, params, query, raw }, reply) => {
      const reading = await readingOf(core, caller.user, params.type);
      const { importFile } = await import('../../import/import');
      const run = ({ path, hash }: Upload): Promise<unknown> =>
        write(
          core,
          reply,
          async (identity) => {
            const commit: Import['commit'] = (plan, part) => commitPart(core, identity, part, plan);
            const report = await importFile(core, {
              ...reading,
              ...query,
              path,
              commit,
              resendKey: identity?.id,
            });
            return answering(async () => report);
          },
          hash,
        );

      const turn = turns.get(caller.user.username) ?? new Mutex();
      turns.set(caller.user.username, turn);
      return turn.runExclusive(() => withUpload(raw, core.limits.importBytes, run));
    });
  });
}
