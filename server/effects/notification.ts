import { Semaphore } from 'async-mutex';
import { rightsOn } from '#shared/access/rights';
import { Secrets } from '#shared/engine/secrets';
import { shortened } from '#shared/expressions/text';
import type { Document } from '#shared/model/document';
import type { Notice } from '#shared/model/messages';
import { Refusal } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import type { Config } from '../commit/config';
import { queuedOf } from '../commit/enqueue';
import { findDocument } from '../store/documents';
import { addNotification } from '../store/notifications';
import { removeEndpoint, subscriptionsOf, type Subscription } from '../store/subscriptions';
import { timestamp } from '../timestamp';
import type { Channel } from './effect';
import { Reached } from './reached';
import { usersNamed } from './recipients';

const LONGEST_TITLE = 200;
const LONGEST_BODY = 4_000;
const PUSHES_AT_ONCE = 8;

/** One user's copy of a notice. */
interface Copy {
  readonly username: string;
  readonly notice: Notice;
}

interface Fault {
  readonly message: string;
  readonly isTransient?: boolean;
}

/** The lists come first, so that no push service can keep a notice out of the app. */
export const deliverNotification: Channel = async (core, { message, about }, run) => {
  const notice = message as Notice;
  const { config } = core.committer;
  const found = about && (await findDocument(core.database.reader, about.id));
  const { users, unknown } = audienceOf(config, notice, found);
  const copies = users.map((user) => {
    const page =
      found && rightsOn(config.app, user, found) && `/documents/${found.type}/${found.id}`;
    return { username: user.username, notice: { ...notice, link: notice.link ?? page ?? null } };
  });

  const reached = new Reached(core, run);
  await addToLists(reached, copies);
  const faults: Fault[] = [
    ...unknown.map((entry) => ({ message: `There is no user or group named "${entry}".` })),
    ...(await pushToDevices(reached, copies)),
  ];
  if (faults.length === 0) return undefined;
  const reasons = faults.map((fault) => fault.message).join(' ');
  throw faults.some((it) => it.isTransient) ? new Error(reasons) : new Refusal('failed', reasons);
};

function audienceOf(
  config: Config,
  { kind, to, from }: Notice,
  document: Document | undefined,
): { users: User[]; unknown: string[] } {
  const active = [...config.users.values()].filter((user) => user.active);
  if (kind === 'failure') return { users: active.filter(({ admin }) => admin), unknown: [] };
  if (kind === 'members') {
    const isMeant = (user: User): boolean => {
      const groups = [...((document && rightsOn(config.app, user, document)?.groups) ?? [])];
      return user.username !== from && groups.some((it) => to.length === 0 || to.includes(it));
    };
    return { users: active.filter(isMeant), unknown: [] };
  }
  const named = to.map((entry) => usersNamed(config, entry));
  const users = new Set(named.flatMap((each) => each ?? []));
  return { users: [...users], unknown: to.filter((_entry, index) => !named[index]) };
}

function addToLists(reached: Reached, copies: readonly Copy[]): Promise<void> {
  const { core, run } = reached;
  const secrets = new Secrets(queuedOf(core, run).secrets);
  return core.committer.write(async (transaction) => {
    for (const { username, notice } of copies) {
      if (!(await reached.add(transaction.sql, username))) continue;
      await addNotification(transaction.sql, username, {
        id: transaction.nextSeq(),
        at: run.createdAt,
        kind: notice.kind,
        from: notice.from,
        title: shortened(secrets.conceal(notice.title), LONGEST_TITLE),
        body: shortened(secrets.conceal(notice.body), LONGEST_BODY),
        link: secrets.conceal(notice.link),
      });
      transaction.hasNotifications = true;
    }
  });
}

async function pushToDevices(reached: Reached, copies: readonly Copy[]): Promise<Fault[]> {
  const { core } = reached;
  const now = timestamp(core);
  const devices: [Copy, Subscription][] = [];
  for (const copy of copies) {
    for (const subscription of await subscriptionsOf(core.database.reader, copy.username, now)) {
      if (!(await reached.has(subscription.endpoint))) devices.push([copy, subscription]);
    }
  }
  const turns = new Semaphore(PUSHES_AT_ONCE);
  const faults = await Promise.all(
    devices.map(([copy, device]) => turns.runExclusive(() => pushTo(reached, copy, device))),
  );
  return faults.flatMap((fault) => fault ?? []);
}

/** A subscription that fails for good is dropped, so that it fails only this one run. */
async function pushTo(
  reached: Reached,
  { username, notice }: Copy,
  device: Subscription,
): Promise<Fault | undefined> {
  const { core, run } = reached;
  const { push } = await import('./push');
  const result = await push(core, device, { ...notice, tag: run.id });
  if (result === 'sent') {
    await core.committer.write(({ sql }) => reached.add(sql, device.endpoint));
    return undefined;
  }
  if (result === 'gone' || !result.isTransient) {
    await core.committer.write(({ sql }) => removeEndpoint(sql, device.endpoint));
  }
  if (result === 'gone') return undefined;
  const message = `A device of ${username} was not reached. ${result.message}`;
  return { message, isTransient: result.isTransient };
}
