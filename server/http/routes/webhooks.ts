import * as z from 'zod';
import type { Values } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import { NO_LINEAGE } from '#shared/model/task';
import { SYSTEM_USER } from '#shared/model/user';
import { enqueue } from '../../commit/enqueue';
import { exactBody } from '../../exact-json';
import { emptyAnswer } from '../answers';
import { FOR_ANYONE, type Api, type Services } from '../api';
import { payload } from '../payload';
import { refuseUnsigned } from '../signatures';
import { answering, once } from '../writes';

/** A body is read before its sender is known. */
const LARGEST_BODY = 1024 * 1024;

const header = z.string().max(1_000).optional();

const schema = {
  summary: "Emit a webhook's event. The request is signed as in Standard Webhooks",
  params: z.object({ name: z.string() }),
  headers: z.looseObject({
    'webhook-id': header,
    'webhook-timestamp': header,
    'webhook-signature': header,
  }),
  body: z.unknown().meta({ type: 'object', description: "Becomes the event's info." }),
  response: { 200: emptyAnswer },
};

export function webhookRoutes(api: Api, { core }: Services): void {
  api.register(async (scope: Api) => {
    // A signature is over the bytes as they were sent.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) =>
      done(null, body),
    );

    const options = { schema, config: FOR_ANYONE, bodyLimit: LARGEST_BODY };
    scope.post('/webhooks/:name', options, async ({ params: { name }, headers, body: sent }) => {
      const { app, secrets } = core.committer.config;
      const webhook = app.definition.webhooks.find((it) => it.name === name);
      if (!webhook) throw new Refusal('not_found', `There is no webhook named "${name}".`);

      const id = required(headers, 'webhook-id');
      const timestamp = required(headers, 'webhook-timestamp');
      const signatures = required(headers, 'webhook-signature');
      const body = Buffer.isBuffer(sent) ? sent : Buffer.alloc(0);
      const sealed = secrets.get(webhook.secret)?.sealed;
      const secret = sealed === undefined ? '' : core.vault.open<string>(sealed);
      refuseUnsigned({ id, timestamp, signatures, body }, secret, core.now());

      const task = { kind: 'event', eventType: webhook.eventType, info: infoIn(body) } as const;
      const emit = answering(
        async (it) => void (await enqueue(core, it, { task, lineage: NO_LINEAGE })),
      );
      const { username } = SYSTEM_USER;
      const identity = { id: JSON.stringify([username, name, id]), username, fingerprint: null };
      await core.committer.run(once(identity, emit));
      return {};
    });
  });
}

function required(headers: Record<string, unknown>, name: string): string {
  const value = headers[name];
  if (typeof value === 'string' && value !== '') return value;
  throw new Refusal('unauthorized', `The header ${name} is missing.`);
}

function infoIn(body: Buffer): Values {
  try {
    const text = body.toString();
    return payload.parse(exactBody(text, JSON.parse(text)));
  } catch (error) {
    const cause = error instanceof z.ZodError ? ` ${error.issues[0]?.message}.` : '';
    throw new Refusal('invalid', `The body must be a JSON object.${cause}`);
  }
}
