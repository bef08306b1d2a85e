import { randomBytes } from 'node:crypto';
import { principalsOfUser } from '#shared/access/members';
import { and, not, or, type Filter } from '#shared/filters/filter';
import type { TypeCursor } from '#shared/protocol/messages';
import { seqBeforeNewest, type Sought } from '../store/changes';
import type { Connection } from '../store/database';
import type { Head } from '../store/head';
import type { Reader } from './reader';
import { selectionOf, type Selection } from './selection';

/** Where a device goes on with a type. It starts a new round unless what it has can stay. */
export async function resume(
  sql: Connection,
  head: Head,
  reader: Reader,
  selection: Selection,
  cursor: TypeCursor | undefined,
): Promise<TypeCursor> {
  const { type, filter, scope, hour } = selection;
  if (cursor?.scope === scope) return cursor;
  const all = sought(reader, selection, filter);
  const seq = await seqBeforeNewest(sql, all, type.definition.offline.limit);
  if (seq === 0 && cursor && hasOnlyAged(reader, selection, cursor)) {
    return { round: cursor.round, scope, hour, from: cursor.seq, formerHour: cursor.hour, seq };
  }
  const round = randomBytes(5).toString('hex');
  return { round, scope, hour, from: head.seq, seq, ...(seq > 0 && { partial: true }) };
}

/** Among the documents up to the cursor's `from`, those that the device must get or drop. */
export function missingFrom(reader: Reader, selection: Selection, cursor: TypeCursor): Sought {
  const { filter } = selection;
  if (!cursor.formerHour || cursor.seq >= cursor.from) return sought(reader, selection, filter);
  const former = selectionAt(reader, selection, cursor.formerHour).filter;
  return sought(reader, selection, or(and(filter, not(former)), and(former, not(filter))));
}

/**
 * Whether the device holds all that an earlier hour selected, and only the clock has moved since.
 * One that was cut off halfway would be told of each later document, selected or not.
 */
function hasOnlyAged(reader: Reader, selection: Selection, cursor: TypeCursor): boolean {
  if (!cursor.hour || cursor.partial || cursor.seq < cursor.from) return false;
  return selectionAt(reader, selection, cursor.hour).scope === cursor.scope;
}

function selectionAt({ config, user }: Reader, { type }: Selection, hour: string): Selection {
  return selectionOf(config.app, type, user, hour);
}

function sought({ user }: Reader, { type }: Selection, filter: Filter): Sought {
  const principals = user.admin ? undefined : [...principalsOfUser(user)];
  return { type: type.name, principals, filter };
}
