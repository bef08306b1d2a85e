import { MAX_NESTING } from '#shared/expressions/limits';
import { nestsWithin, type Json } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import type { SqlCall } from '#shared/rules/sql';
import type { Caller } from './effect';

export const callSql: Caller = async (core, request) => {
  const call = request as SqlCall;
  const { rows, changed } = await core.connections.use(call.connection, (link) =>
    link.query({
      pieces: call.pieces,
      values: link.kind === 'mysql' ? zoneless(call) : call.values,
    }),
  );
  if (!nestsWithin(MAX_NESTING, rows)) {
    throw new Refusal('failed', `An answer may be nested at most ${MAX_NESTING} deep.`);
  }
  return { answer: { rows, changed }, hasSucceeded: true };
};

/** MySQL takes no `Z` after a time, and its sessions run in UTC. */
function zoneless({ values, instants }: SqlCall): Json[] {
  const places = new Set(instants);
  return values.map((it, at) => (places.has(at) ? String(it).replace(/Z$/, '') : it));
}
