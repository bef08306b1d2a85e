import { buffer } from 'node:stream/consumers';
import contentDisposition from 'content-disposition';
import * as z from 'zod';
import { fileTooLarge } from '#shared/files/file';
import { fileHash, fileName, fileValue } from '#shared/files/schemas';
import { SAFE_IMAGES, UNKNOWN_TYPE } from '#shared/files/file';
import { mediaType, uploadState } from '#shared/files/schemas';
import { Refusal } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import type { Core } from '../../core';
import { sourceSeen } from '../../files/sight';
import { Uploads } from '../../files/uploads';
import type { Source } from '../../store/files';
import { FOR_VISITORS_TOO, type Api, type Services } from '../api';
import { wholeNumber } from '../paging';
import { leaveBodiesUnread, rawBody } from '../raw-bodies';

const params = z.object({ hash: fileHash });

const upload = {
  summary: 'Upload a file in one call. The answer is what a field takes',
  querystring: z.strictObject({ name: fileName }),
  ...rawBody(),
  response: { 200: fileValue },
};

const progress = {
  summary: 'How far your upload of a file has got',
  params,
  response: { 200: uploadState },
};

const part = {
  summary: 'Upload a file, or a part of it, from an offset',
  params,
  querystring: z.strictObject({
    size: wholeNumber.describe('Of the whole file.'),
    offset: wholeNumber.default(0),
  }),
  ...rawBody(),
  response: { 200: uploadState },
};

const state = {
  summary: 'Whether a file that you can see has arrived',
  params,
  response: { 200: uploadState.pick({ isWhole: true }) },
};

const download = {
  summary: 'The content of a file that you can see',
  params,
  querystring: z.strictObject({ name: fileName.optional().describe('The name to save it under.') }),
};

/** Enough to tell every format by. */
const SIGNATURE_BYTES = 64;

export function fileRoutes(api: Api, { core }: Services): void {
  const uploads = new Uploads(core);
  const config = FOR_VISITORS_TOO;

  api.get('/uploads/:hash', { schema: progress, config }, ({ caller, params: { hash } }) =>
    uploads.stateOf(caller.user.username, hash),
  );

  api.get('/files/:hash/state', { schema: state, config }, async ({ caller, params: { hash } }) => {
    const { isWhole } = await sourceFor(core, caller.user, hash);
    return { isWhole };
  });

  api.get('/files/:hash', { schema: download, config }, async (request, reply) => {
    const { hash } = request.params;
    if (!(await sourceFor(core, request.caller.user, hash)).isWhole) {
      throw new Refusal('pending_files', 'This file has not reached the server yet.');
    }
    const content = await core.files.find(hash);
    if (!content) throw new Error(`The file ${hash} is missing from the store.`);

    // The content alone decides how it is served, never what its uploader called it.
    const { filetypemime } = await import('magic-bytes.js');
    const found = filetypemime(await buffer(content.stream(SIGNATURE_BYTES)));
    const image = SAFE_IMAGES.find((type) => found.includes(type));
    const disposition = { type: image ? 'inline' : 'attachment' };
    return reply
      .type(image ?? UNKNOWN_TYPE)
      .header('content-length', content.size)
      .header('content-disposition', contentDisposition(request.query.name, disposition))
      .header('content-security-policy', "sandbox; default-src 'none'")
      .send(content.stream());
  });

  api.register(async (scope: Api) => {
    leaveBodiesUnread(scope);

    scope.post('/files', { schema: upload, config }, async ({ caller, query, headers, raw }) => {
      const { fileBytes } = core.limits;
      if (Number(headers['content-length']) > fileBytes) throw fileTooLarge(fileBytes);
      const { hash, size } = await uploads.receiveWhole(caller.user.username, raw);
      const type = mediaType.safeParse(headers['content-type']?.split(';')[0]?.trim()).data;
      return { hash, name: query.name, type: type ?? UNKNOWN_TYPE, size };
    });

    scope.put(
      '/uploads/:hash',
      { schema: part, config },
      ({ caller, params: { hash }, query, raw }) =>
        uploads.receivePart({ uploader: caller.user.username, hash, ...query }, raw),
    );
  });
}

/** One answer for what is missing and what is hidden (G6). */
async function sourceFor(core: Core, user: User, hash: string): Promise<Source> {
  const { config } = core.committer;
  const source = await sourceSeen({ sql: core.database.reader, config, user }, hash);
  if (source) return source;
  throw new Refusal('not_found', 'There is no such file for you to see.');
}
