import * as z from 'zod';

export const auditEntry = z.object({
  id: z.string(),
  at: z.iso.datetime(),
  username: z.string().nullable().describe('Who acted, if that is known.'),
  address: z.string().nullable(),
  act: z.string(),
  route: z.string().nullable(),
  subject: z.string().nullable().describe('The user, secret or other thing that was acted on.'),
  refusal: z.string().nullable().describe("The error's code, if it did not succeed."),
  details: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()])),
});

export type AuditEntry = z.output<typeof auditEntry>;
