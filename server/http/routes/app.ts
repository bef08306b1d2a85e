import * as z from 'zod';
import { labelOf } from '#shared/model/names';
import { Refusal } from '#shared/model/problem';
import { planPublish } from '../../commit/publish';
import { afterInstalling } from '../../sql-triggers/overview';
import { appVersions, findApp, latestAppVersion } from '../../store/apps';
import { publishAnswer, versionAnswer } from '../answers';
import { FOR_ADMINS, FOR_ANYONE, type Api, type Services } from '../api';
import { sampleNamed, SAMPLES } from '../samples';
import { answering, write } from '../writes';

/** Publishing checks the file itself, and names the place of each fault better than a schema. */
const file = z.record(z.string(), z.unknown()).describe('An app file.');

const current = { summary: 'The published app file', response: { 200: file } };

const publish = {
  summary: 'Check an app file and publish it as the next version',
  querystring: z.strictObject({
    discardDraft: z.stringbool().optional().describe('Overwrite unpublished changes in the draft.'),
    fromDraft: z.stringbool().optional().describe('Refuse unless the draft says the same.'),
  }),
  body: file,
  response: { 200: publishAnswer },
};

const versions = {
  summary: 'All published versions, newest first',
  response: { 200: z.object({ versions: z.array(versionAnswer) }) },
};

const version = {
  summary: 'The app file of one version',
  params: z.object({
    version: z.coerce
      .number()
      .int()
      .min(0)
      .max(2 ** 31 - 1),
  }),
  response: { 200: file },
};

const sample = z.object({ name: z.string(), label: z.string(), types: z.array(z.string()) });

const samples = {
  summary: 'The sample apps',
  response: { 200: z.object({ samples: z.array(sample) }) },
};

const publishSample = {
  summary: 'Publish a sample app, while the app has no types',
  params: z.object({ name: z.string() }),
  response: { 200: publishAnswer },
};

export function appRoutes(api: Api, { core }: Services): void {
  const config = FOR_ADMINS;
  const { reader } = core.database;

  api.get('/app', { config, schema: current }, async () => {
    const record = await findApp(reader, await latestAppVersion(reader));
    return record?.file ?? { format: 1 };
  });

  api.put('/app', { config, schema: publish }, ({ caller, body, query }, reply) => {
    const overwriting = query.discardDraft ? 'discard' : 'keep';
    const policy = query.fromDraft ? 'source' : overwriting;
    const publishing = write(core, reply, () =>
      answering(planPublish(core, body, caller.user, policy)),
    );
    return afterInstalling(core, publishing);
  });

  api.get('/app/versions', { config, schema: versions }, async () => ({
    versions: await appVersions(reader),
  }));

  api.get('/app/versions/:version', { config, schema: version }, async ({ params }) => {
    const record = await findApp(reader, params.version);
    if (!record) throw new Refusal('not_found', `The app has no version ${params.version}.`);
    return record.file;
  });

  api.get('/samples', { config: FOR_ANYONE, schema: samples }, async () => ({
    samples: [...SAMPLES].map(([name, { label, types }]) => ({
      name,
      label,
      types: types.map((type) => type.pluralLabel ?? labelOf(type)),
    })),
  }));

  api.post('/samples/:name', { config, schema: publishSample }, ({ caller, params }, reply) =>
    write(core, reply, () => {
      const work = planPublish(core, sampleNamed(params.name), caller.user);
      return answering(async (transaction) => {
        if (transaction.config.app.types.size === 0) return work(transaction);
        throw new Refusal('conflict', 'A sample would replace the app that is already published.');
      });
    }),
  );
}
