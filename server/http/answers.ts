import * as z from 'zod';
import { values } from '#shared/model/command';
import { messageAnswer } from './messages';

// These describe answers for OpenAPI. To check each answer against them would halve the speed.

export const instant = z.iso.datetime();

const change = z.object({
  field: z.string(),
  line: z.string().optional(),
  old: z.unknown(),
  new: z.unknown(),
});

export const problem = z.object({
  code: z.string(),
  message: z.string(),
  field: z.string().optional(),
  line: z.string().optional(),
  changes: z.array(change.extend({ by: z.string() })).optional(),
  question: z.object({ name: z.string(), message: z.string() }).optional(),
});

export const errorAnswer = z
  .object({ error: problem.extend({ requestId: z.string().optional() }) })
  .meta({ id: 'Error' });

export const emptyAnswer = z.object({});

export const userAnswer = z
  .object({
    username: z.string(),
    displayName: z.string(),
    email: z.string().nullable(),
    groups: z.array(z.string()),
    admin: z.boolean(),
    active: z.boolean(),
  })
  .meta({ id: 'User' });

export const signInAnswer = z.object({ token: z.string(), user: userAnswer });

export const linkAnswer = z.object({
  token: z.string().optional().describe('Shown once.'),
  expiresAt: instant,
});

export const tokenAnswer = z.object({ id: z.string(), name: z.string(), createdAt: instant });

export const publishAnswer = z.object({
  version: z.int(),
  warnings: z.array(z.string()).optional(),
});

export const versionAnswer = z.object({
  version: z.int(),
  publishedBy: z.string(),
  publishedAt: instant,
});

export const documentAnswer = z
  .looseObject({
    id: z.string(),
    type: z.string(),
    status: z.string(),
    version: z.int(),
    fields: values,
  })
  .meta({ id: 'Document' });

export const listAnswer = z.object({
  documents: z.array(documentAnswer),
  next: z.string().nullable(),
  count: z.int().optional(),
  byStatus: z.record(z.string(), z.int()).optional().describe('The count, for each status.'),
});

export const actionAnswer = z.object({
  document: documentAnswer.nullable().describe('Null if the action deleted it.'),
  messages: z.array(z.looseObject({ kind: z.string() })),
});

export const historyAnswer = z.object({
  entries: z.array(
    z.object({
      version: z.int(),
      kind: z.enum(['create', 'update', 'delete']),
      user: z.string(),
      at: instant,
      deviceTime: z.string().optional(),
      clockError: z.number().optional(),
      cause: z.string().optional(),
      action: z.string().optional(),
      status: z.object({ old: z.string().nullable(), new: z.string() }).optional(),
      changes: z.array(change),
    }),
  ),
  labels: z.record(z.string(), z.string()).describe('Of removed fields and columns, by path.'),
  messages: z.array(messageAnswer),
});

export const inboxAnswer = z.object({
  entries: z.array(
    z.object({
      id: z.string(),
      user: z.string(),
      at: instant,
      command: z.looseObject({ kind: z.string(), type: z.string(), document: z.string() }),
      problem: problem.optional(),
      clashes: z.array(z.looseObject({ field: z.string() })),
      document: documentAnswer.optional(),
    }),
  ),
});
