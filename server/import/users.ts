import { setImmediate as nextTurn } from 'node:timers/promises';
import { compileField } from '#shared/fields/field';
import { loosely } from '#shared/filters/keys';
import { sameValue } from '#shared/model/change';
import { Refusal } from '#shared/model/problem';
import { checkPassword, type User } from '#shared/model/user';
import { hashPassword, matchesHash } from '../auth/passwords';
import type { Caller } from '../auth/tokens';
import { checked, username as usernameSchema, userSettings } from '../auth/user-schemas';
import { addUser, changeUser, userNamed, type UserChange } from '../auth/users';
import type { Config } from '../commit/config';
import type { Transaction } from '../commit/transaction';
import type { Core } from '../core';
import { passwordHashOf } from '../store/passwords';
import { readPlain } from './cells';
import type { Layout } from './columns';
import { cutShort, refusalAt, type Entry } from './entries';
import { Headings } from './headings';
import { tallyOf, type Destination, type Result } from './import';
import { endsBefore, quoted, type Row } from './table';

export const USER_KEY = 'username';

const HEADINGS = new Headings([
  // As a user, so that two spellings of one username are seen to be the same key.
  compileField({ type: 'user', name: USER_KEY }),
  compileField({ type: 'text', name: 'fullName', label: 'Name' }),
  ...['email', 'groups', 'password'].map((name) => compileField({ type: 'text', name })),
]);

/** Each part has every device look at the users again, and each password takes a moment. */
const PART = { users: 25, milliseconds: 500 };

interface Wish {
  readonly username: string;
  readonly change: UserChange;
  readonly password?: string;
}

/** Adds and updates users by username. It never makes or unmakes an admin. */
export function toUsers(core: Core, caller: Caller, isPreview: boolean): Destination {
  return {
    headings: HEADINGS,
    open: async (layout) => async (entries) => {
      await nextTurn();
      const deadline = performance.now() + PART.milliseconds;
      const wishes: (Wish | Result)[] = [];
      for (const entry of entries.slice(0, PART.users)) {
        const wish = wishOf(core.committer.config, layout, entry);
        wishes.push('row' in wish || isPreview ? wish : await withHash(core, wish));
        if (performance.now() > deadline) break;
      }
      if (isPreview) return tallyOf(wishes.map((wish) => resultOf(core.committer.config, wish)));
      return core.committer.write(async (transaction) => {
        const { admin, active } = transaction.config.users.get(caller.user.username) ?? {};
        if (!admin || !active) throw new Refusal('forbidden', 'Only an admin may do this.');
        const results: Result[] = [];
        for (const wish of wishes) results.push(await grant(transaction, wish, caller));
        return tallyOf(results);
      });
    },
  };
}

function wishOf(config: Config, layout: Layout, entry: Entry): Wish | Exclude<Result, string> {
  const [row] = entry.rows;
  try {
    if (entry.fault) throw entry.fault;
    const cells = layout.own.map(
      (it) => [it.field.name, String(readPlain(it, row) ?? '')] as const,
    );
    const { username = '', fullName, email, groups, password } = Object.fromEntries(cells);
    const before = userNamed(config, username);
    refuseCutShort(layout, row, before);
    const { shape } = userSettings;
    if (password) checkPassword(password);
    const change = {
      ...(fullName && { displayName: checked('Name', shape.displayName, fullName) }),
      ...(email !== undefined && { email: checked('Email', shape.email, email || null) }),
      ...(groups !== undefined && { groups: groupsOf(config, groups, before) }),
    };
    const name = before?.username ?? checked('Username', usernameSchema, username);
    return { username: name, change, password: password || undefined };
  } catch (error) {
    return { row: row.number, message: refusalAt(row, error).message };
  }
}

function refuseCutShort({ own }: Layout, row: Row, before?: User): void {
  const held: Record<string, unknown> = { email: before?.email, groups: before?.groups.length };
  const cleared = own.find(({ field, index }) => held[field.name] && endsBefore(row, index));
  if (cleared) throw cutShort(row, cleared);
}

function groupsOf({ app }: Config, text: string, before?: User): string[] {
  const held = before?.groups ?? [];
  const known = [...app.definition.userGroups, ...held];
  const words = text.split(/[,;\n]/).map((word) => word.trim());
  const groups = words.filter(Boolean).map((word) => {
    const group = known.includes(word) ? word : known.find((it) => loosely(it) === loosely(word));
    if (group) return group;
    throw new Refusal('invalid', `Groups: there is no user group named ${quoted(word)}.`);
  });
  // Those that stay keep their order, so that another order is no change.
  return [...new Set([...held.filter((group) => groups.includes(group)), ...groups])];
}

/** The password that a user has already is left alone, or each import would sign them out. */
async function withHash({ database }: Core, { username, change, password }: Wish): Promise<Wish> {
  const current = password && (await passwordHashOf(database.reader, username));
  if (!password || (current && (await matchesHash(password, current)))) return { username, change };
  return { username, change: { ...change, passwordHash: await hashPassword(password) } };
}

function isWish(wish: Wish | Result): wish is Wish {
  return typeof wish === 'object' && 'change' in wish;
}

function resultOf(config: Config, wish: Wish | Result): Result {
  if (!isWish(wish)) return wish;
  const before = userNamed(config, wish.username);
  if (!before) return 'created';
  const { displayName, email, groups, passwordHash } = { ...before, ...wish.change };
  const isSame =
    displayName === before.displayName &&
    email === before.email &&
    sameValue([...groups], [...before.groups]);
  return isSame && !passwordHash && !wish.password ? 'unchanged' : 'updated';
}

async function grant(transaction: Transaction, wish: Wish | Result, by: Caller): Promise<Result> {
  const result = resultOf(transaction.config, wish);
  if (!isWish(wish)) return result;
  if (result === 'created') await addUser(transaction, wish.username, wish.change);
  if (result === 'updated') await changeUser(transaction, wish.username, wish.change, by.tokenId);
  return result;
}
