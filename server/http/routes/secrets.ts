import * as z from 'zod';
import { name } from '#shared/model/name-schemas';
import { Refusal } from '#shared/model/problem';
import { afterInstalling } from '../../sql-triggers/overview';
import { removeSecret, writeSecret } from '../../store/secrets';
import { timestamp } from '../../timestamp';
import { emptyAnswer } from '../answers';
import { FOR_ADMINS, type Api, type Services } from '../api';
import { answering, write } from '../writes';

const params = z.object({ name });
const secretAnswer = z.object({ name: z.string(), setAt: z.iso.datetime() });

const list = {
  summary: 'The names of the secrets, and when each was set',
  response: { 200: z.object({ secrets: z.array(secretAnswer) }) },
};

const set = {
  summary: 'Set a secret. It cannot be read back',
  params,
  body: z.strictObject({ value: z.string().min(1).max(65_536) }),
  response: { 200: secretAnswer },
};

const remove = { summary: 'Delete a secret', params, response: { 200: emptyAnswer } };

export function secretRoutes(api: Api, { core }: Services): void {
  const config = FOR_ADMINS;

  api.get('/secrets', { config, schema: list }, async () => {
    const secrets = [...core.committer.config.secrets.values()];
    return { secrets: secrets.map(({ name, setAt }) => ({ name, setAt })) };
  });

  api.put('/secrets/:name', { config, schema: set }, ({ params, body }, reply) => {
    const setting = write(core, reply, () =>
      answering(async (transaction) => {
        const secret = { name: params.name, setAt: timestamp(core) };
        const sealed = core.vault.seal(body.value);
        await transaction.reconfigure(() => writeSecret(transaction.sql, { ...secret, sealed }));
        return secret;
      }),
    );
    return afterInstalling(core, setting);
  });

  api.delete('/secrets/:name', { config, schema: remove }, ({ params }, reply) =>
    write(core, reply, () =>
      answering(async (transaction) => {
        if (!transaction.config.secrets.has(params.name)) {
          throw new Refusal('not_found', `There is no secret named "${params.name}".`);
        }
        await transaction.reconfigure(() => removeSecret(transaction.sql, params.name));
        return {};
      }),
    ),
  );
}
