import { hash } from 'node:crypto';
import type { User } from '#shared/model/user';
import type { Invitation } from '#shared/model/visitor';
import type { Transaction } from '../commit/transaction';
import type { Connection } from '../store/database';
import { addVisitor, visitorsBy } from '../store/visitors';

export async function storeInvitation(
  transaction: Transaction,
  invitation: Invitation,
): Promise<void> {
  const { token, ...visitor } = invitation;
  await addVisitor(transaction.sql, visitor, hash('sha256', token));
  transaction.nextSeq();
}

/** A visitor as the engine knows them. Undefined once the link has expired or been revoked. */
export async function findVisitor(
  sql: Connection,
  key: { token: string } | { id: string },
  now: number,
): Promise<User | undefined> {
  const [visitor] = await ('id' in key
    ? visitorsBy(sql, 'id', key.id)
    : visitorsBy(sql, 'hash', hash('sha256', key.token)));
  if (!visitor || visitor.revokedBy !== null || Date.parse(visitor.expiresAt) <= now) {
    return undefined;
  }

  const { id, name, type, document, accessGroups } = visitor;
  return {
    // No account can have this name, since usernames have no spaces.
    username: `${name} (visitor ${id.slice(0, 6)})`,
    displayName: name,
    email: null,
    groups: [],
    admin: false,
    active: true,
    visit: { id, type, document, accessGroups },
  };
}
