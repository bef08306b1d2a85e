import type { App } from '#shared/model/app';
import { sameValue } from '#shared/model/change';
import { Refusal } from '#shared/model/problem';
import type { ProviderSettings } from '#shared/model/sign-in';
import type { User } from '#shared/model/user';
import { runAsSettings } from '#shared/publish/run-as';
import { foldUsername } from '../../commit/config';
import type { Transaction } from '../../commit/transaction';
import { holderOf, writeIdentity } from '../../store/identities';
import { username as usernameSchema, userSettings } from '../user-schemas';
import { addUser, changeUser, userNamed } from '../users';

/** What a provider says of someone. */
export interface Claims {
  readonly iss: string;
  readonly sub: string;
  readonly [name: string]: unknown;
}

/**
 * The user that an identity belongs to, with the groups that it has now. Only the issuer and the
 * subject count: no name or address ever leads to an account that exists. `claimant` is a user who
 * has given their password to connect this identity.
 */
export async function accountFor(
  transaction: Transaction,
  settings: ProviderSettings,
  claims: Claims,
  claimant?: string,
): Promise<User> {
  const { sql, config } = transaction;
  const identity = { issuer: claims.iss, subject: claims.sub };
  const holder = await holderOf(sql, identity);
  if (holder && claimant && holder !== claimant) {
    throw new Refusal('conflict', `That account at ${settings.label} belongs to another user.`);
  }
  const groups = mappedGroups(settings, claims);
  const known = config.users.get(holder ?? claimant ?? '');
  if (known?.active === false) {
    throw new Refusal('forbidden', 'Your account is deactivated. Ask an admin.');
  }
  const user = known ?? (await admit(transaction, settings, claims, groups));
  if (!holder) await writeIdentity(sql, user.username, identity);

  // A group that no mapping names is left to admins.
  const isMapped = (group: string): boolean => settings.mappings.some(({ to }) => to === group);
  const kept = user.groups.filter((group) => groups.includes(group) || !isMapped(group));
  const next = [...new Set([...kept, ...groups])];
  if (sameValue(next, [...user.groups])) return user;
  return changeUser(transaction, user.username, { groups: next });
}

function admit(
  transaction: Transaction,
  { label, admitsEveryone }: ProviderSettings,
  claims: Claims,
  groups: string[],
): Promise<User> {
  if (groups.length === 0 && !admitsEveryone) {
    throw new Refusal('forbidden', `None of your groups at ${label} may use Docket. Ask an admin.`);
  }
  const { shape } = userSettings;
  const email = claims.email_verified === true ? shape.email.safeParse(claims.email).data : null;
  const username = [claims.preferred_username, email, claims.sub]
    .map((name) => usernameSchema.safeParse(name).data)
    .find(Boolean);
  if (!username) {
    const message = `${label} gave no name that can be a username. Ask an admin for an account.`;
    throw new Refusal('invalid', message);
  }
  if (userNamed(transaction.config, username) || isNamedBy(transaction.config.app, username)) {
    const message = `The username ${username} is taken. If it is yours, sign in with your password and connect ${label} on your account page. If not, ask an admin.`;
    throw new Refusal('conflict', message);
  }
  const displayName = shape.displayName.safeParse(claims.name).data ?? username;
  return addUser(transaction, username, { displayName, email: email ?? null, groups });
}

/** An app can give rights to a name before its account is made. */
function isNamedBy(app: App, username: string): boolean {
  const members = [...app.types.values()]
    .flatMap(({ definition }) => definition.accessGroups)
    .flatMap((group) => group.members);
  const runners = runAsSettings(app).map(({ runAs }) => `user:${runAs}`);
  return [...members, ...runners].map(foldUsername).includes(foldUsername(`user:${username}`));
}

function mappedGroups({ groupsClaim, mappings }: ProviderSettings, claims: Claims): string[] {
  const held = [claims[groupsClaim] ?? nestedClaim(claims, groupsClaim)].flat();
  return [...new Set(mappings.filter(({ from }) => held.includes(from)).map(({ to }) => to))];
}

/** Such as `realm_access.roles`. */
function nestedClaim(claims: Claims, path: string): unknown {
  let value: unknown = claims;
  for (const key of path.split('.')) value = (value as Partial<Claims> | undefined)?.[key];
  return value;
}
