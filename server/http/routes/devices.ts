import * as z from 'zod';
import { fleetDevice, unsent } from '#shared/model/device';
import { fleetOf, revokeDevice } from '../../devices/fleet';
import { amendReport, removeDevice } from '../../store/devices';
import { emptyAnswer } from '../answers';
import { AUDITED, FOR_ADMINS, type Api, type Services } from '../api';
import { answering, write } from '../writes';

const list = {
  summary: 'Every device that has connected, as it last reported',
  response: { 200: z.object({ devices: z.array(fleetDevice), now: z.iso.datetime() }) },
};

const params = z.object({ username: z.string(), id: z.string() });

const signOut = {
  summary: 'Pass on that someone signed out of this browser, and what they left unsent',
  params,
  body: unsent,
  response: { 200: emptyAnswer },
};

const ENDINGS = [
  { method: 'POST', path: '/revoke', summary: "End a device's sign-in, and close its connection" },
  { method: 'DELETE', path: '', summary: 'Revoke a device, and take it off the list' },
] as const;

export function deviceRoutes(api: Api, { core, hub }: Services): void {
  const config = FOR_ADMINS;

  api.get('/devices', { schema: list, config }, () => fleetOf(core));

  // Anyone may, since only that browser and the admins know a device's id.
  api.post(
    '/devices/:username/:id/sign-out',
    { schema: signOut, config: AUDITED },
    (request, reply) =>
      write(core, reply, () =>
        answering(async (transaction) => {
          await revokeDevice(transaction, request.params);
          await amendReport(transaction.sql, request.params, request.body);
          return {};
        }),
      ),
  );

  for (const { method, path, summary } of ENDINGS) {
    api.route({
      method,
      url: `/devices/:username/:id${path}`,
      schema: { summary, params, response: { 200: emptyAnswer } },
      config,
      async handler(request, reply) {
        const answer = await write(core, reply, () =>
          answering(async (transaction) => {
            await revokeDevice(transaction, request.params);
            if (method === 'DELETE') await removeDevice(transaction.sql, request.params);
            return {};
          }),
        );
        await hub.dismissSignedOut(request.params.username);
        return answer;
      },
    });
  }
}
