import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { encrypt, generateRequestDetails, generateVAPIDKeys, type VapidKeys } from 'web-push';
import { shortened } from '#shared/expressions/text';
import { isSuccess } from '#shared/model/http';
import type { Notice } from '#shared/model/messages';
import { Refusal } from '#shared/model/problem';
import type { Core } from '../core';
import { findSetting, writeSetting } from '../store/settings';
import type { Subscription } from '../store/subscriptions';
import { isListed, isPublic, portOf } from './addresses';
import { exchange, isTransient, NoAnswer } from './exchange';

const TIMEOUT_SECONDS = 10;
const KEPT_SECONDS = 7 * 24 * 60 * 60;

/** A push service takes 4 kB, which these stay within however JSON spells each character. */
const LONGEST = { title: 80, body: 400, link: 300 };

/** Made at the first need. Browsers tie their subscriptions to them, so they never change. */
export async function pushKeys({ committer, database, vault }: Core): Promise<VapidKeys> {
  const sealed =
    (await findSetting(database.reader, 'push')) ??
    (await committer.write(async ({ sql }) => {
      const keys = (await findSetting(sql, 'push')) ?? vault.seal(generateVAPIDKeys());
      await writeSetting(sql, 'push', keys);
      return keys;
    }));
  return vault.open(sealed);
}

/** Push services want an address at which to reach whoever runs the server. */
async function senderOf(core: Core): Promise<VapidKeys & { subject: string }> {
  const users = [...core.committer.config.users.values()];
  const contact = users.find(({ admin, active, email }) => admin && active && email)?.email;
  return { ...(await pushKeys(core)), subject: `mailto:${contact ?? `docket@${hostname()}`}` };
}

/** Turns down what could never work. The guard still judges the address at each push. */
export function checkSubscription({ reach }: Core, { endpoint, p256dh, auth }: Subscription): void {
  const url = new URL(endpoint);
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const isOpen = url.protocol === 'https:' && (!isIP(host) || isPublic(host));
  if (!isOpen && !isListed(reach.allowHosts ?? [], host, portOf(url))) {
    const message = 'A push service needs a public https address, or one in DOCKET_ALLOW_HOSTS.';
    throw new Refusal('invalid', message, { field: 'endpoint' });
  }
  try {
    encrypt(p256dh, auth, 'test', 'aes128gcm');
  } catch {
    throw new Refusal('invalid', 'These are not the keys of a subscription.', { field: 'keys' });
  }
}

export async function push(
  core: Core,
  { endpoint, p256dh, auth }: Subscription,
  { tag, title, body, link }: Pick<Notice, 'title' | 'body' | 'link'> & { tag: string },
): Promise<'sent' | 'gone' | NoAnswer> {
  const payload = JSON.stringify({
    tag,
    title: shortened(title, LONGEST.title),
    body: shortened(body, LONGEST.body),
    link: link && link.length <= LONGEST.link ? link : null,
  });
  const vapidDetails = await senderOf(core);
  const subscription = { endpoint, keys: { p256dh, auth } };
  const details = generateRequestDetails(subscription, payload, {
    vapidDetails,
    TTL: KEPT_SECONDS,
  });
  const headers = Object.entries(details.headers).map(([name, value]) => [name, String(value)]);
  const answer = await exchange(core, {
    method: 'POST',
    url: endpoint,
    timeout: TIMEOUT_SECONDS,
    headers: Object.fromEntries(headers),
    body: details.body,
  }).catch((fault: NoAnswer) => fault);
  if (answer instanceof NoAnswer) return answer;
  if (isSuccess(answer)) return 'sent';
  if (answer.status === 404 || answer.status === 410) return 'gone';
  return new NoAnswer(`The push service answered ${answer.status}.`, isTransient(answer));
}
