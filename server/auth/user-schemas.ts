import * as z from 'zod';
import { label, name } from '#shared/model/name-schemas';
import { Refusal } from '#shared/model/problem';

export const username = z
  .string()
  .normalize()
  .max(64)
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._@+-]*$/u,
    'A username starts with a letter or digit, and holds only those and . _ @ + -',
  );

export const userSettings = z
  .strictObject({
    displayName: label,
    email: z.email({ pattern: z.regexes.html5Email }).max(254).nullable(),
    groups: z.array(name).max(1_000),
    admin: z.boolean(),
    active: z.boolean(),
    password: z.string(),
  })
  .partial();

/** For a value that comes from a sheet or a crawl, and so has met no route's schema. */
export function checked<T>(what: string, schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new Refusal('invalid', `${what}: ${result.error.issues[0]?.message}.`);
}
