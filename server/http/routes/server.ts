import * as z from 'zod';
import { HINDRANCES } from '../../operations/readiness';
import { signInAnswer } from '../answers';
import { FOR_ANYONE, type Api, type Services } from '../api';
import { peerOf } from '../peer';
import { sampleNamed } from '../samples';

const health = {
  summary: 'Whether the server is ready',
  response: { 200: z.object({ ready: z.literal(true) }) },
};

const liveness = {
  summary: 'Whether the server answers, whatever the state of its database',
  response: { 200: z.object({ alive: z.literal(true) }) },
};

const description = { summary: 'This description', response: { 200: z.looseObject({}) } };

const setupState = {
  summary: 'Whether the server still needs its first admin',
  response: { 200: z.object({ needed: z.boolean() }) },
};

const completeSetup = {
  summary: 'Create the first admin, with the token from the set-up link',
  body: z.strictObject({ token: z.string(), password: z.string(), sample: z.string().nullish() }),
  response: { 200: signInAnswer },
};

export function serverRoutes(api: Api, { readiness, setup }: Services): void {
  const config = FOR_ANYONE;

  api.get('/health', { config, schema: health }, async (_request, reply) => {
    const hindrance = await readiness.hindrance();
    if (!hindrance) return { ready: true };
    reply.statusCode = 503;
    return { error: { code: 'unavailable', message: HINDRANCES[hindrance] } };
  });

  api.get('/health/live', { config, schema: liveness }, async () => ({ alive: true }));

  api.get('/openapi.json', { config, schema: description }, async () => api.swagger());

  api.get('/setup', { config, schema: setupState }, async () => ({
    needed: await setup.isNeeded(),
  }));

  api.post('/setup', { config, schema: completeSetup, bodyLimit: 16_384 }, async (request) => {
    const { sample, ...choices } = request.body;
    const appFile = sample ? sampleNamed(sample) : undefined;
    return setup.complete({ ...choices, appFile }, peerOf(request));
  });
}
