import { deepEqual } from 'fast-equals';
import { loosely } from '#shared/filters/keys';
import type { Identity } from '#shared/model/job';
import { name } from '#shared/model/name-schemas';
import { Refusal } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import { checked, username as usernameSchema, userSettings } from '../auth/user-schemas';
import { addUser, changeUser, userNamed, type UserChange } from '../auth/users';
import type { Work } from '../commit/plans';
import type { View } from '../commit/view';
import { publishesTo } from '../store/source-targets';
import { findSourceUser, writeSourceUser, type SourceUser } from '../store/sources';

const { shape } = userSettings;

/** Checks what a Create or Update User rule asked for. The work that it returns cannot be refused. */
export async function planIdentity(
  view: View,
  source: string,
  target: string,
  identity: Identity,
): Promise<Work<void>> {
  const user = userNamed(view.config, identity.username);
  const username = user?.username ?? checked('Username', usernameSchema, identity.username);
  const kept = await view.read((sql) => findSourceUser(sql, username), JSON.stringify);
  const own = kept?.source === source ? kept.given : undefined;
  if (user?.admin) {
    throw new Refusal('failed', `"${username}" is an admin, whose account no crawl may change.`);
  }
  if (user && !own && !identity.takeOver) {
    const message = kept
      ? `The source "${kept.source}" keeps the user "${username}". To change them, let this rule take over.`
      : `There is already a user "${username}", whom this source did not create.`;
    throw new Refusal('failed', message);
  }
  const { displayName, email, active, key } = identity;
  const before: SourceUser['given'] = own ?? { groups: [], active: true };
  const other = before.holder === key ? undefined : before.holder;
  // A newcomer must not get a leaver's password, groups and work along with their username.
  if (other && active && !before.active && !user?.active) {
    const message = `The account "${username}" was that of the item "${other}". If this is the same person, activate it by hand. If not, give them another username.`;
    throw new Refusal('failed', message);
  }
  // Nor does an ended contract close the account of a current one.
  const isHeld = other && !active && (await publishesTo(view.sql, { source, key: other }, target));
  if (isHeld || (!user && !active)) return async () => undefined;

  const holder = active ? key : before.holder;
  const given = { groups: groupsOf(view, identity) ?? before.groups, active, holder };
  const details: UserChange = {
    ...(displayName && { displayName: checked('Name', shape.displayName, displayName) }),
    ...(email !== undefined && { email: checked('Email', shape.email, email) }),
  };
  return async (transaction) => {
    const current = userNamed(transaction.config, username);
    const change = { ...details, ...followed(before, given, current) };
    if (!current) await addUser(transaction, username, change);
    else if (!deepEqual({ ...current, ...change }, current)) {
      await changeUser(transaction, username, change);
    }
    await writeSourceUser(transaction.sql, current?.username ?? username, { source, given });
  };
}

/** Only what the source has changed is followed, so that what an admin did by hand stands. */
function followed(
  before: SourceUser['given'],
  given: SourceUser['given'],
  user: User | undefined,
): UserChange {
  const isLeft = (it: string): boolean => before.groups.includes(it) && !given.groups.includes(it);
  const joined = given.groups.filter((group) => !before.groups.includes(group));
  const groups = [...new Set([...(user?.groups ?? []), ...joined])].filter((it) => !isLeft(it));
  return given.active === before.active ? { groups } : { groups, active: given.active };
}

/** `Field Staff` is the app's `fieldStaff` if it has one, and otherwise becomes `Field-Staff`. */
function groupsOf({ config }: View, { groups, createGroups }: Identity): string[] | undefined {
  const listed = config.app.definition.userGroups;
  const names = groups?.flatMap((text) => {
    const known = listed.includes(text) ? text : listed.find((it) => loosely(it) === loosely(text));
    if (known || !createGroups) return known ?? [];
    const plain = text.normalize('NFKD').replace(/\p{M}/gu, '');
    return checked(`The group "${text}"`, name, plain.replace(/[^\p{L}\p{N}_]+/gu, '-'));
  });
  return names && checked('Groups', shape.groups.unwrap(), [...new Set(names)]);
}
