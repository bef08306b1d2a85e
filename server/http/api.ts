import type {
  FastifyBaseLogger,
  FastifyInstance,
  FastifyTypeProvider,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type * as z from 'zod';
import type { Credentials } from '../auth/credentials';
import type { Setup } from '../auth/setup';
import type { Caller, Tokens } from '../auth/tokens';
import type { BackupKeeper } from '../backup/keeper';
import type { Core } from '../core';
import type { Readiness } from '../operations/readiness';
import type { Hub } from '../sync/hub';

/** Requests are typed by their schemas. The schemas of answers only describe them. */
export interface RequestTypes extends FastifyTypeProvider {
  readonly validator: this['schema'] extends z.ZodType ? z.output<this['schema']> : unknown;
  readonly serializer: unknown;
}

export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  RequestTypes
>;

/** What routes are built on. */
export interface Services {
  readonly core: Core;
  readonly tokens: Tokens;
  readonly credentials: Credentials;
  readonly setup: Setup;
  readonly hub: Hub;
  readonly backups: BackupKeeper;
  readonly readiness: Readiness;
}

declare module 'fastify' {
  interface FastifyRequest {
    /** Set on every route but those that are open to anyone. */
    caller: Caller;
  }

  interface FastifySchema {
    /** What the audit log calls the route's requests, if it gets them. */
    'x-audit'?: string;
  }

  interface FastifyContextConfig {
    /** A route that does not say is for those who are signed in. */
    access?: 'anyone' | 'visitors too' | 'admins';
    /** Whether the audit log gets its requests. Unless it says, it gets the writes for admins. */
    audit?: boolean | ((request: FastifyRequest) => boolean);
    /** Whether its answer may hold megabytes. */
    isBulky?: boolean;
  }
}

export const FOR_ANYONE = { access: 'anyone' } as const;
export const FOR_VISITORS_TOO = { access: 'visitors too' } as const;
export const FOR_ADMINS = { access: 'admins' } as const;
export const BULKY = { isBulky: true } as const;
export const AUDITED = { audit: true } as const;
