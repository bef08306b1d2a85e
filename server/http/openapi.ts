import swagger from '@fastify/swagger';
import type { FastifyInstance, RouteOptions } from 'fastify';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import { version } from '../../package.json';
import { errorAnswer } from './answers';

const IDEMPOTENCY_KEY = {
  in: 'header',
  name: 'Idempotency-Key',
  description: 'A resend with the same key changes nothing, and gets the first answer again.',
  schema: { type: 'string', maxLength: 255 },
} as const;

/** The description is put together on the first request for it. */
export function describeApi(http: FastifyInstance): void {
  http.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Docket', version },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      security: [{ token: [] }],
    },
    transform: jsonSchemaTransform,
    transformObject: (input) => withIdempotencyKeys(jsonSchemaTransformObject(input)),
  });
}

/** Adds what all routes have in common to what each says of itself. */
export function describeRoute(route: RouteOptions): void {
  const { schema = {}, config } = route;
  route.schema = {
    ...schema,
    ...(config?.access === 'anyone' && { security: [] }),
    ...(config?.access === 'admins' && { description: 'For admins.' }),
    response: { ...(schema.response as object), default: errorAnswer },
  };
}

interface Operation {
  security?: unknown[];
  parameters?: unknown[];
}

function withIdempotencyKeys<Description extends { paths?: object }>(
  api: Description,
): Description {
  for (const path of Object.values(api.paths ?? {})) {
    for (const [method, operation] of Object.entries<Operation>(path)) {
      if (method === 'get' || operation.security) continue;
      operation.parameters = [...(operation.parameters ?? []), IDEMPOTENCY_KEY];
    }
  }
  return api;
}
