import { setTimeout as pause } from 'node:timers/promises';
import * as z from 'zod';
import { MISDIRECTED, Refusal } from '#shared/model/problem';
import type { Caller } from '../../auth/tokens';
import type { Plan } from '../../commit/plans';
import type { Core } from '../../core';
import { Desk } from '../../import/desk';
import type { Import } from '../../import/import';
import { importOptions, importQuery, tallyAnswer } from '../../import/options';
import type { Pass } from '../../import/pass';
import { keepUpload, withUpload } from '../../import/upload';
import { Turns } from '../../turns';
import { FOR_ADMINS, type Api, type Services } from '../api';
import type { Answer } from '../errors';
import { leaveBodiesUnread, rawBody } from '../raw-bodies';
import { readingOf } from '../reading';
import { answering, commitPart, write, type Identity } from '../writes';

/** How long a reading of an import's state waits for it to end. */
const NEWS_MILLISECONDS = 250;

const file = rawBody('XLSX, or CSV in UTF-8.');
const report = tallyAnswer.extend({
  ignored: z.array(z.string()).describe('The columns that were not imported.'),
  sheet: z.string().optional().describe('The sheet that was read.'),
});
const params = z.object({ id: z.string() });
const state = z.looseObject({
  state: z.enum(['running', 'finished', 'cancelled', 'failed']),
  tally: tallyAnswer,
});

const documents = {
  summary: 'Create and update documents from the rows of a spreadsheet',
  params: z.object({ type: z.string() }),
  querystring: importQuery,
  ...file,
  response: { 200: report },
};
const users = {
  summary: 'Add and update users from the rows of a spreadsheet',
  querystring: importQuery.pick({ sheet: true }),
  ...file,
  response: { 200: report },
};
const hold = {
  summary: 'Upload a spreadsheet, to preview it and then import it',
  ...file,
  response: { 200: params },
};
const begin = {
  summary: 'Start the preview or the import of an uploaded spreadsheet',
  params,
  body: importOptions.extend({
    type: z.string().optional().describe('Without it, the rows are users.'),
    preview: z.boolean(),
  }),
  response: { 200: state },
};
const follow = { summary: 'How far it has come', params, response: { 200: state } };
const cancel = { summary: 'Stop it. What is written stays', params, response: { 200: state } };
const refused = { summary: 'Its refused rows, as a spreadsheet', params };
const drop = { summary: 'Let go of an uploaded spreadsheet', params };

export function importRoutes(api: Api, { core }: Services): void {
  const { limits } = core;
  const desk = new Desk(core);
  api.addHook('preClose', () => desk.close());

  // One upload at a time for each user, so that nobody can fill the disk with them.
  const turns = new Turns(1, limits.waitingRequests);

  api.register(async (scope: Api) => {
    leaveBodiesUnread(scope);

    scope.post('/import/:type', { schema: documents }, async (request, reply) => {
      const { caller, query: mapping } = request;
      const { type } = await readingOf(core, caller.user, request.params.type);
      const { importFile } = await import('../../import/import');
      const { toDocuments } = await import('../../import/documents');
      const run = async (path: string, identity?: Identity): Promise<Plan<Answer>> => {
        const destination = toDocuments(
          { core, username: caller.user.username, type },
          {
            resendKey: identity?.id,
            commit: (plan, part) => commitPart(core, identity, part, plan),
          },
        );
        const done = await importFile({ path, limits, mapping, destination });
        return answering(async () => done);
      };
      return turns.take(caller.user.username, () =>
        withUpload(request.raw, limits.importBytes, ({ path, hash }) =>
          write(core, reply, (identity) => run(path, identity), hash),
        ),
      );
    });

    // A resend changes nothing by itself, and no receipt may hold a hash of these passwords.
    scope.post('/users/import', { schema: users, config: FOR_ADMINS }, async (request) => {
      const { importFile } = await import('../../import/import');
      const job = await jobFor(core, request.caller, { ...request.query, preview: false });
      return turns.take(request.caller.user.username, () =>
        withUpload(request.raw, limits.importBytes, ({ path }) =>
          importFile({ ...job, path, limits }),
        ),
      );
    });

    scope.post('/imports', { schema: hold }, ({ caller, raw }) =>
      turns.take(caller.user.username, async () => ({
        id: await desk.add(caller.user.username, () => keepUpload(raw, limits.importBytes)),
      })),
    );
  });

  api.register(async (scope: Api) => heldFileRoutes(scope, core, desk));
}

function heldFileRoutes(api: Api, core: Core, desk: Desk): void {
  // Closing the connection makes even a load balancer that reads no requests choose again.
  api.addHook<{ Params: { id: string } }>('preHandler', async (request, reply) => {
    if (!(await desk.isElsewhere(request.params.id))) return;
    const error = { code: 'misdirected', message: 'Another server has this file. Ask again.' };
    return reply.code(MISDIRECTED).header('connection', 'close').send({ error });
  });

  function passOf({ user }: Caller, id: string): Pass {
    const { pass } = desk.find(user.username, id);
    if (!pass) throw new Refusal('conflict', 'Start a preview or an import of this file first.');
    return pass;
  }

  api.put(
    '/imports/:id',
    { schema: begin, config: { audit: writesUsers } },
    async ({ caller, params: { id }, body }) => {
      const { Pass } = await import('../../import/pass');
      const job = await jobFor(core, caller, body);
      const held = desk.find(caller.user.username, id);
      if (held.isWriting) throw new Refusal('conflict', 'This file has been imported already.');
      held.pass?.close().catch(core.report);
      held.pass = new Pass(core, { ...job, path: held.upload.path });
      held.isWriting = !body.preview;
      return newsOf(held.pass);
    },
  );

  api.get('/imports/:id', { schema: follow }, ({ caller, params: { id } }) =>
    newsOf(passOf(caller, id)),
  );

  api.post('/imports/:id/cancel', { schema: cancel }, async ({ caller, params: { id } }) => {
    const pass = passOf(caller, id);
    await pass.cancel();
    return pass.state;
  });

  api.get('/imports/:id/refused', { schema: refused }, async ({ caller, params }, reply) => {
    const { sendSheet } = await import('../../export/send');
    const pass = passOf(caller, params.id);
    return sendSheet(core, reply, pass.refusedRows(), pass.format);
  });

  api.delete('/imports/:id', { schema: drop }, ({ caller, params: { id } }, reply) => {
    desk.find(caller.user.username, id);
    desk.release(id).catch(core.report);
    return reply.code(204).send();
  });
}

function writesUsers({ body }: { body: unknown }): boolean {
  const { data } = begin.body.safeParse(body);
  return data?.preview === false && data.type === undefined;
}

async function newsOf(pass: Pass): Promise<Pass['state']> {
  await Promise.race([pass.ended, pause(NEWS_MILLISECONDS)]);
  return pass.state;
}

async function jobFor(
  core: Core,
  caller: Caller,
  { type: name, preview, ...options }: z.output<typeof begin.body>,
): Promise<Pick<Import, 'mapping' | 'destination'>> {
  if (name === undefined) {
    if (!caller.user.admin) throw new Refusal('forbidden', 'Only an admin may do this.');
    const { toUsers, USER_KEY } = await import('../../import/users');
    return { mapping: { ...options, key: USER_KEY }, destination: toUsers(core, caller, preview) };
  }
  const { type } = await readingOf(core, caller.user, name);
  const importer = { core, username: caller.user.username, type };
  const { toDocuments } = await import('../../import/documents');
  const { toPreview } = await import('../../import/preview');
  const destination = preview
    ? toPreview(importer)
    : toDocuments(importer, { commit: (plan) => core.committer.run(plan) });
  return { mapping: { ...options, suggestsKey: true }, destination };
}
