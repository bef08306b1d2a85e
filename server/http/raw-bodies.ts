import * as z from 'zod';
import { UNKNOWN_TYPE } from '#shared/files/file';
import type { Api } from './api';

/** The part of a route's schema that says it takes a file and not JSON. */
export function rawBody(description = 'The bytes, as they are.'): {
  consumes: string[];
  body: z.ZodUnknown;
} {
  return { consumes: [UNKNOWN_TYPE], body: z.unknown().meta({ type: 'string', description }) };
}

/** For routes that stream their body. What a refusal leaves of it is drained. */
export function leaveBodiesUnread(scope: Api): void {
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser('*', (_request, _body, done) => done(null));
  scope.addHook('onSend', async ({ raw }) => void raw.resume());
}
