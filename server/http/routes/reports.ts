import { buffer } from 'node:stream/consumers';
import contentDisposition from 'content-disposition';
import * as z from 'zod';
import { notFound } from '#shared/engine/execute';
import type { FileValue } from '#shared/files/file';
import { fileName, fileValue } from '#shared/files/schemas';
import { Refusal } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import { reportNamed } from '#shared/reports/catalogue';
import { fileNameOf, FORMAT_NAMES, FORMATS } from '#shared/reports/formats';
import { prepareReport } from '#shared/reports/lay-out';
import type { Seen } from '#shared/reports/reading';
import { seenBy } from '#shared/reports/views';
import type { Core } from '../../core';
import { sourceSeen } from '../../files/sight';
import { Uploads } from '../../files/uploads';
import { adoptAsset } from '../../reports/assets';
import { findDocument } from '../../store/documents';
import { timestamp } from '../../timestamp';
import { BULKY, FOR_ADMINS, type Api, type Services } from '../api';
import { leaveBodiesUnread, rawBody } from '../raw-bodies';
import { readingOf } from '../reading';

const report = {
  summary: 'A report of a document, with what you may see of it',
  params: z.object({
    type: z.string(),
    id: z.string(),
    name: z.string().describe('Every type has one named `default`.'),
  }),
  querystring: z.strictObject({ format: z.enum(FORMAT_NAMES).default('pdf') }),
};

const asset = {
  summary: "Upload a logo or a font. The answer is what the app file's reportStyle takes",
  params: z.object({ kind: z.enum(['logo', 'font']) }),
  querystring: z.strictObject({ name: fileName }),
  ...rawBody(),
  response: { 200: fileValue },
};

export function reportRoutes(api: Api, { core }: Services): void {
  api.get(
    '/documents/:type/:id/reports/:name',
    { schema: report, config: BULKY },
    async (request, reply) => {
      const { params, query, caller } = request;
      const { app, type, user } = await readingOf(core, caller.user, params.type);
      const load = async (id: string): Promise<Seen | undefined> =>
        seenBy(app, [user], await findDocument(core.database.reader, id));
      const seen = await load(params.id);
      if (seen?.document.type !== type.name) throw notFound(type);

      const { users } = core.committer.config;
      const clock = { now: timestamp(core), timezone: app.timezone };
      const source = { ...seen, ...clock, app, user, person: (name: string) => users.get(name) };
      const layout = await prepareReport(reportNamed(type, params.name), source, load);
      const { bytes, warnings } = await core.press.print({
        layout,
        format: query.format,
        readPhoto: (photo) => readPhoto(core, user, photo),
      });
      return reply
        .type(FORMATS[query.format].type)
        .header('content-disposition', contentDisposition(fileNameOf(layout.title, query.format)))
        .header('content-security-policy', "sandbox; default-src 'none'")
        .header('docket-warnings', warnings.length)
        .send(Buffer.from(bytes.buffer));
    },
  );

  api.register(async (scope: Api) => {
    leaveBodiesUnread(scope);
    const options = { config: FOR_ADMINS, schema: asset };
    scope.post('/reports/assets/:kind', options, async ({ caller, params, query, raw }) => {
      const { username } = caller.user;
      const upload = await new Uploads(core).receiveWhole(username, raw);
      return adoptAsset(core, params.kind, { ...upload, name: query.name }, username);
    });
  });
}

/** By the same right as a download: a hash in a field is no proof that the file is there (G6). */
async function readPhoto(core: Core, user: User, { hash }: FileValue): Promise<Uint8Array> {
  const { config } = core.committer;
  const source = await sourceSeen({ sql: core.database.reader, config, user }, hash);
  const content = source?.isWhole ? await core.files.find(hash) : undefined;
  if (content) return buffer(content.stream());
  throw new Refusal('pending_files', 'A picture in this report has not reached the server yet.');
}
