import * as z from 'zod';
import { Refusal } from '#shared/model/problem';
import { savedFilter, type SavedFilter } from '#shared/model/saved-filter';
import { removeSavedFilter, savedFiltersOf, writeSavedFilter } from '../../store/saved-filters';
import type { Api, Services } from '../api';
import { answering, write } from '../writes';

const MAX_FILTERS = 100;

const params = savedFilter.pick({ id: true });
const response = { 200: z.object({ filters: z.array(savedFilter) }) };

const list = { summary: 'Your saved filters', response };
const remove = { summary: 'Delete one of your saved filters', params, response };
const save = {
  summary: 'Save a filter of your own, under an id that you choose',
  params,
  body: savedFilter.omit({ id: true }),
  response,
};

export function savedFilterRoutes(api: Api, { core }: Services): void {
  api.get('/saved-filters', { schema: list }, async ({ caller }) => ({
    filters: await savedFiltersOf(core.database.reader, caller.user.username),
  }));

  api.put('/saved-filters/:id', { schema: save }, ({ caller, params, body }, reply) =>
    write(core, reply, () =>
      answering(async ({ sql }) => {
        const { username } = caller.user;
        const filter = { ...body, id: params.id };
        checkRoom(filter, await savedFiltersOf(sql, username));
        await writeSavedFilter(sql, username, filter);
        return { filters: await savedFiltersOf(sql, username) };
      }),
    ),
  );

  api.delete('/saved-filters/:id', { schema: remove }, ({ caller, params }, reply) =>
    write(core, reply, () =>
      answering(async ({ sql }) => {
        await removeSavedFilter(sql, caller.user.username, params.id);
        return { filters: await savedFiltersOf(sql, caller.user.username) };
      }),
    ),
  );
}

function checkRoom({ id, type, name }: SavedFilter, saved: readonly SavedFilter[]): void {
  const others = saved.filter((other) => other.id !== id);
  if (others.some((other) => other.type === type && other.name === name)) {
    throw new Refusal('conflict', `You already have a filter named "${name}" for this list.`);
  }
  if (others.length >= MAX_FILTERS) {
    throw new Refusal('too_large', `You can keep ${MAX_FILTERS} filters. Delete one first.`);
  }
}
