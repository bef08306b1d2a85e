import * as z from 'zod';
import { removeSubscriptionOf, writeSubscription } from '../../store/subscriptions';
import { emptyAnswer } from '../answers';
import type { Api, Services } from '../api';
import { answering, write } from '../writes';

const key = {
  summary: 'The applicationServerKey with which a browser subscribes',
  response: { 200: z.object({ key: z.string() }) },
};

const subscribe = {
  summary: "Send your notifications to a browser's PushSubscription, until this sign-in ends",
  body: z.object({
    endpoint: z.url({ protocol: /^https?$/ }).max(2_048),
    keys: z.object({ p256dh: z.string().max(100), auth: z.string().max(100) }),
  }),
  response: { 200: emptyAnswer },
};

const unsubscribe = { summary: "End this sign-in's subscription", response: { 200: emptyAnswer } };

export function pushRoutes(api: Api, { core }: Services): void {
  api.get('/push/key', { schema: key }, async () => {
    const { pushKeys } = await import('../../effects/push');
    return { key: (await pushKeys(core)).publicKey };
  });

  api.put('/push/subscription', { schema: subscribe }, ({ caller, body }, reply) =>
    write(core, reply, async () => {
      const subscription = { token: caller.tokenId, endpoint: body.endpoint, ...body.keys };
      const { checkSubscription } = await import('../../effects/push');
      checkSubscription(core, subscription);
      return answering(async ({ sql }) => {
        await writeSubscription(sql, subscription);
        return {};
      });
    }),
  );

  api.delete('/push/subscription', { schema: unsubscribe }, ({ caller }, reply) =>
    write(core, reply, () =>
      answering(async ({ sql }) => {
        await removeSubscriptionOf(sql, caller.tokenId);
        return {};
      }),
    ),
  );
}
