import * as z from 'zod';
import { answers, values } from '#shared/model/command';
import type { Document } from '#shared/model/document';
import type { Result } from '../../commit/commands';
import { actionAnswer, documentAnswer, historyAnswer, listAnswer } from '../answers';
import { BULKY, type Api, type Services } from '../api';
import { planRequest } from '../commands';
import { Histories } from '../history';
import { flag, listDocuments, listQuery } from '../list';
import { readDocument, readingOf, restForm, visibleTo, type RestDocument } from '../reading';
import { write } from '../writes';

const ofType = z.object({ type: z.string() });
const ofDocument = ofType.extend({ id: z.string() });
const withMeta = z.object({ meta: flag });

const list = {
  summary: 'A page of the documents that you may see',
  params: ofType,
  querystring: listQuery,
  response: { 200: listAnswer },
};

const create = {
  summary: 'Create a document',
  params: ofType,
  querystring: withMeta,
  body: z.strictObject({ fields: values.default({}) }),
  response: { 200: documentAnswer },
};

const read = {
  summary: 'One document',
  params: ofDocument,
  querystring: withMeta,
  response: { 200: documentAnswer },
};

const edit = {
  ...read,
  summary: 'Change fields. With "base", a clash with another change refuses the whole request',
  body: z.strictObject({ fields: values.default({}), base: values.optional() }),
};

const remove = { ...read, summary: 'Delete a document, and answer with it as it was' };

const act = {
  summary: 'Run an action',
  params: ofDocument.extend({ name: z.string() }),
  querystring: withMeta,
  body: z.strictObject({
    fields: values.optional(),
    base: values.optional(),
    seenVersion: z.int().nonnegative().optional(),
    answers: answers.optional(),
  }),
  response: { 200: actionAnswer },
};

const history = {
  summary: 'One entry for each version of a document, oldest first',
  params: ofDocument,
  response: { 200: historyAnswer },
};

export function documentRoutes(api: Api, { core }: Services): void {
  const [TYPE, DOCUMENT] = ['/documents/:type', '/documents/:type/:id'];
  const histories = new Histories(core);

  api.get(TYPE, { schema: list, config: BULKY }, async ({ caller, params, query }) =>
    listDocuments(core, await readingOf(core, caller.user, params.type), query),
  );

  api.get(DOCUMENT, { schema: read }, async ({ caller, params, query }) => {
    const reading = await readingOf(core, caller.user, params.type);
    const document = await readDocument(core, reading, params.id);
    return restForm(document, query.meta);
  });

  api.get(
    `${DOCUMENT}/history`,
    { schema: history, config: BULKY },
    async ({ caller, params }, reply) => {
      const json = await histories.read(await readingOf(core, caller.user, params.type), params.id);
      return reply.type('application/json; charset=utf-8').send(json);
    },
  );

  api.post(TYPE, { schema: create }, ({ caller, params, query, body }, reply) => {
    const command = { kind: 'create', type: params.type, ...body } as const;
    return write(core, reply, (identity) =>
      planRequest(core, caller.user, command, ({ document }) => shown(document, query), identity),
    );
  });

  api.patch(DOCUMENT, { schema: edit }, ({ caller, params, query, body }, reply) => {
    const command = { kind: 'edit', type: params.type, document: params.id, ...body } as const;
    return write(core, reply, (identity) =>
      planRequest(core, caller.user, command, ({ document }) => shown(document, query), identity),
    );
  });

  api.delete(DOCUMENT, { schema: remove }, ({ caller, params, query }, reply) => {
    const command = { kind: 'delete', type: params.type, document: params.id } as const;
    return write(core, reply, (identity) => async (view) => {
      const before = visibleTo(view.config.app, caller.user, await view.document(params.id));
      return planRequest(core, caller.user, command, () => shown(before, query), identity)(view);
    });
  });

  api.post(`${DOCUMENT}/actions/:name`, { schema: act }, (request, reply) => {
    const { caller, params, query, body } = request;
    const { type, id, name } = params;
    const command = { kind: 'act', type, document: id, action: name, ...body } as const;
    const bodyOf = ({ document, verdict }: Result): unknown => ({
      document: shown(document, query),
      messages: verdict.messages,
    });
    return write(core, reply, (identity) =>
      planRequest(core, caller.user, command, bodyOf, identity),
    );
  });
}

/** Null where the command's own rules deleted the document. */
function shown(masked: Document | undefined, { meta }: { meta?: boolean }): RestDocument | null {
  return masked ? restForm(masked, meta) : null;
}
