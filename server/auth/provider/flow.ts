import { DAY } from '#shared/expressions/dates';
import { Refusal, type Problem } from '#shared/model/problem';
import type { ProviderSettings } from '#shared/model/sign-in';
import type { Core } from '../../core';
import { holderOf } from '../../store/identities';
import { hasToken } from '../../store/tokens';
import { recordAct } from '../audit';
import { beginSignIn, recordRefusedSignIn, type Peer, type SignIn } from '../sign-ins';
import { Throttle } from '../throttle';
import { revokeToken } from '../tokens';
import { accountFor, type Claims } from './accounts';
import { authorizationFor, claimsFor, discover, type Checks } from './protocol';
import { redirectUri, requiredProvider } from './settings';

const LIFETIME = 15 * 60_000;

/** Nobody is named before the provider has answered, so only the address counts. */
const MAX_FAILURES = { pair: 100, username: Infinity, address: Infinity };

/** Whom a sign-in must turn out to be for. */
export interface Intent {
  /** A renewal is for the user whose work is on the screen. */
  readonly username?: string;
  /** The sign-in of that user, if they are connecting an identity to their account. */
  readonly connecting?: string;
}

/** The browser holds it, sealed, so that any server can finish what another began. */
interface Ticket extends Intent {
  readonly checks: Checks;
  readonly signInBy: number;
}

/** Tells an admin at once what is wrong with the settings. */
export async function tryProvider(core: Core, settings: ProviderSettings): Promise<void> {
  await discover(core, settings).catch(({ problem }: Refusal) => {
    throw new Refusal('invalid', reasonOf(problem), { field: 'issuer' });
  });
}

export async function beginFlow(
  core: Core,
  intent: Intent,
): Promise<{ url: string; ticket: string; redirectUri: string }> {
  const settings = await requiredProvider(core, core.database.reader);
  const { url, checks } = await authorizationFor(core, settings);
  const ticket: Ticket = { ...intent, checks, signInBy: core.now() + LIFETIME };
  return { url, ticket: core.vault.seal(ticket), redirectUri: redirectUri(core) };
}

export async function finishFlow(
  core: Core,
  given: { ticket: string; response: string },
  peer: Peer,
): Promise<SignIn> {
  const { committer, database, now } = core;
  const ticket = openTicket(core, given.ticket);
  const settings = await requiredProvider(core, database.reader);
  const throttle = new Throttle(core, 'Too many sign-ins have failed.', MAX_FAILURES);
  const attempt = { username: '', address: peer.address };
  await throttle.check(database.reader, attempt);

  let claims: Claims | undefined;
  try {
    claims = await claimsFor(core, settings, given.response, ticket.checks);
    return await signInAs(core, claims, ticket, peer);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const identity = claims && { issuer: claims.iss, subject: claims.sub };
    await committer.write(async (transaction) => {
      await throttle.count(transaction.sql, attempt);
      const username = identity && (await holderOf(transaction.sql, identity));
      const refused = { username, refusal: error.problem.code, reason: reasonOf(error.problem) };
      await recordRefusedSignIn(transaction, refused, { ...peer, method: 'provider' }, now());
    });
    throw error;
  }
}

function signInAs(core: Core, claims: Claims, ticket: Ticket, peer: Peer): Promise<SignIn> {
  const { username, connecting } = ticket;
  return core.committer.write(async (transaction) => {
    const { sql, config: before } = transaction;
    const settings = await requiredProvider(core, sql);
    if (connecting && !(await hasToken(sql, connecting))) throw expired();
    const user = await accountFor(transaction, settings, claims, connecting && username);
    if (username !== undefined && user.username !== username) {
      const message = `That is not the account of ${username}. To change user, sign out first.`;
      throw new Refusal('forbidden', message);
    }
    if (user !== before.users.get(user.username)) {
      const isNew = !before.users.has(user.username);
      const act = isNew ? 'Add a user from the provider' : 'Take groups from the provider';
      const details = { groups: user.groups.join(', ') };
      await recordAct(transaction, { act, subject: user.username, details }, core.now());
    }
    if (connecting) {
      const act = { act: 'Connect an account to the provider', username, address: peer.address };
      await recordAct(transaction, act, core.now());
      await revokeToken(transaction, connecting);
    }
    const way = { ...peer, method: 'provider', lifetime: settings.days * DAY } as const;
    return beginSignIn(transaction, user, way, core.now());
  });
}

function openTicket({ vault, now }: Core, sealed: string): Ticket {
  let ticket: Ticket | null;
  try {
    ticket = vault.open(sealed);
  } catch {
    throw expired();
  }
  if (ticket && ticket.signInBy > now()) return ticket;
  throw expired();
}

function expired(): Refusal {
  return new Refusal('invalid', 'This sign-in took too long. Start it again.');
}

function reasonOf({ message, detail }: Problem): string {
  return detail ? `${message} (${detail})` : message;
}
