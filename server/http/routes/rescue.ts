import * as z from 'zod';
import { fileHash, uploadState } from '#shared/files/schemas';
import { commandSchema } from '#shared/model/command';
import { id } from '#shared/model/name-schemas';
import { rescueAnswer, rescuedDraft } from '#shared/model/rescue';
import { authorNamed, planRescuedCommand, planRescuedDraft } from '../../devices/rescue';
import { Uploads } from '../../files/uploads';
import { FOR_ADMINS, type Api, type Services } from '../api';
import { wholeNumber } from '../paging';
import { leaveBodiesUnread, rawBody } from '../raw-bodies';

const params = z.object({ username: z.string() });

const command = {
  summary: "Run a command from a rescue file, once, with its author's name and rights",
  params,
  body: z.strictObject({ device: id, command: commandSchema }),
  response: { 200: rescueAnswer },
};

const draft = {
  summary: "Put a draft from a rescue file in its author's inbox",
  params,
  body: z.strictObject({ device: id, draft: rescuedDraft }),
  response: { 200: rescueAnswer },
};

const file = {
  summary: "Upload a file from a rescue file, in its author's name",
  params: params.extend({ hash: fileHash }),
  querystring: z.strictObject({ size: wholeNumber }),
  ...rawBody(),
  response: { 200: uploadState },
};

export function rescueRoutes(api: Api, { core }: Services): void {
  const { committer } = core;
  const uploads = new Uploads(core);
  const config = FOR_ADMINS;

  api.post('/rescue/:username/commands', { schema: command, config }, async (request) => {
    const { params, body, caller } = request;
    const rescue = { ...params, device: body.device, by: caller.user };
    return { fate: await committer.run(planRescuedCommand(core, rescue, body.command)) };
  });

  api.post('/rescue/:username/drafts', { schema: draft, config }, async (request) => {
    const { params, body, caller } = request;
    const rescue = { ...params, device: body.device, by: caller.user };
    return { fate: await committer.run(planRescuedDraft(core, rescue, body.draft)) };
  });

  api.register(async (scope: Api) => {
    leaveBodiesUnread(scope);

    scope.put('/rescue/:username/files/:hash', { schema: file, config }, async (request) => {
      const { params, query, raw } = request;
      const { username: uploader } = authorNamed(committer.config, params.username);
      return uploads.receivePart({ uploader, hash: params.hash, size: query.size, offset: 0 }, raw);
    });
  });
}
