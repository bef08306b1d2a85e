import * as z from 'zod';
import { values } from '#shared/model/command';
import { INSTALL_STATES } from '#shared/model/sql-request';
import { CONNECTION_KINDS, SQL_OPERATIONS } from '#shared/model/sql-trigger';
import { instant } from './answers';
import { runAnswer } from './run-answers';

const text = z.string();

const status = z.object({
  id: text,
  name: text,
  label: text,
  process: text,
  connection: text,
  table: text,
  state: z.enum(INSTALL_STATES),
  problem: text.nullable(),
  enabled: z.boolean(),
  queued: z.int(),
  skipped: z.int().describe('How many changes were cleared while it was disabled.'),
});

const listener = z.object({
  connection: text,
  kind: z.enum(CONNECTION_KINDS),
  problem: text.nullable(),
  failingSince: instant.nullable(),
  lastCopyAt: instant.nullable(),
});

export const overviewAnswer = z.object({ triggers: z.array(status), listeners: z.array(listener) });

const request = runAnswer.extend({
  code: z.int(),
  parameters: values,
  request: z.object({
    trigger: text,
    table: text,
    key: text.nullable(),
    fault: text.optional(),
    operation: z.enum(SQL_OPERATIONS),
  }),
});

export const requestsAnswer = z.object({
  requests: z.array(request),
  next: text.nullable(),
  asOf: z.int(),
});

export const schemaAnswer = z.object({
  tables: z.array(text),
  procedures: z.array(z.object({ name: text, arguments: z.array(text) })),
  columns: z.array(z.object({ name: text, type: text, isKey: z.boolean() })),
});
