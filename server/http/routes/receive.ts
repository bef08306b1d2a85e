import * as z from 'zod';
import { guardFor } from '#shared/access/guard';
import { isDerived } from '#shared/fields/field';
import { parseValue } from '#shared/fields/parse';
import { equals } from '#shared/filters/filter';
import { typeNamed, type DocumentType } from '#shared/model/app';
import { pick } from '#shared/model/change';
import type { Document, Json, Values } from '#shared/model/document';
import { ITEM_ACTIONS } from '#shared/model/job';
import { Refusal } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import type { CommandRequest } from '../../commit/identities';
import type { View } from '../../commit/view';
import type { Core } from '../../core';
import { newId } from '../../ids';
import type { Api, Services } from '../api';
import { planRequest } from '../commands';
import { flag } from '../list';
import { payload } from '../payload';
import { answering, write } from '../writes';

const schema = {
  summary:
    "Create, change or delete a document by its key, as another server's Publish to HTTP asks",
  params: z.object({ type: z.string() }),
  querystring: z.strictObject({
    key: z.string().describe('The field that identifies the document.'),
    overwrite: flag.describe('Otherwise a clash with a change made here refuses the request.'),
  }),
  body: z.object({
    action: z.enum(ITEM_ACTIONS),
    item: payload.describe('Its values go to the fields of their names.'),
    previous: payload.nullish().describe('The values that the sender last sent.'),
  }),
  response: { 200: z.object({ id: z.string().nullable() }) },
};

type Sent = z.output<typeof schema.body> & z.output<typeof schema.querystring>;

export function receiveRoutes(api: Api, { core }: Services): void {
  api.post('/receive/:type', { schema }, ({ caller: { user }, params, query, body }, reply) =>
    write(core, reply, (identity) => async (view) => {
      const type = typeNamed(view.config.app, params.type);
      const find = (values?: Values | null): Promise<Document | undefined> =>
        findByKey(core, view, user, type, query.key, values?.[query.key]);
      if ((body.item[query.key] ?? '') === '') {
        throw new Refusal('invalid', `The item has no "${query.key}".`, { field: 'key' });
      }
      const found = (await find(body.item)) ?? (await find(body.previous));
      const command = commandFor(type, found, { ...body, ...query });
      if (!command) return answering(async () => ({ id: null }))(view);
      return planRequest(
        core,
        user,
        command,
        (it) => ({ id: it.verdict.document }),
        identity,
      )(view);
    }),
  );
}

/** Among what the caller may see (G6). */
async function findByKey(
  { limits }: Core,
  view: View,
  user: User,
  type: DocumentType,
  key: string,
  given: Json = null,
): Promise<Document | undefined> {
  const { app } = view.config;
  const field = type.fields.get(key);
  if (!field || field.kind === 'lines' || field.kind === 'object') {
    throw new Refusal('invalid', `${type.label} has no field "${key}" to be a key.`, {
      field: 'key',
    });
  }
  const value = parseValue(field, given, { timezone: app.timezone, limits, newLineId: newId });
  if (value === null) return undefined;
  const filter = guardFor(app, type, user).filter(equals({ field: key, kind: field.kind }, value));
  const [found, other] = await view.query({ type: type.name, filter, sorts: [], limit: 2 });
  if (other) throw new Refusal('conflict', 'Two documents have this key.');
  return found;
}

/** What was last sent is the base of the edit, so that an echo undoes no later change (G8). */
function commandFor(
  type: DocumentType,
  found: Document | undefined,
  { action, item, previous, overwrite }: Sent,
): CommandRequest | undefined {
  if (action === 'delete') return found && { kind: 'delete', type: type.name, document: found.id };
  const names = [...type.fields.values()]
    .filter((field) => !isDerived(field) && Object.hasOwn(item, field.name))
    .map(({ name }) => name);
  const fields = pick(item, names);
  if (!found && previous && !overwrite) {
    throw new Refusal('conflict', 'This document has been deleted here.');
  }
  if (!found) return { kind: 'create', type: type.name, fields };
  const base = Object.fromEntries(names.map((name) => [name, previous?.[name] ?? null]));
  return { kind: 'edit', type: type.name, document: found.id, fields, ...(!overwrite && { base }) };
}
