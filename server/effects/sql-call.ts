import { MAX_NESTING } from '#shared/expressions/limits';
import { nestsWithin } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import type { SqlCall } from '#shared/rules/sql';
import type { Caller } from './effect';

export const callSql: Caller = async (core, request) => {
  const { connection, ...statement } = request as SqlCall;
  const { rows, changed } = await core.connections.use(connection, (link) => link.query(statement));
  if (!nestsWithin(MAX_NESTING, rows)) {
    throw new Refusal('failed', `An answer may be nested at most ${MAX_NESTING} deep.`);
  }
  return { answer: { rows, changed }, hasSucceeded: true };
};
