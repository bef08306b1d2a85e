import * as z from 'zod';
import { label, name } from './name-schemas';

export const signInMethod = z.enum(['password', 'provider', 'code', 'link']);

export type SignInMethod = z.output<typeof signInMethod>;

export const listedSignIn = z.object({
  id: z.string(),
  name: z.string().nullable().describe('Only an API token has one.'),
  method: signInMethod.nullable(),
  address: z.string().nullable(),
  browser: z.string().nullable().describe('The User-Agent header that it began with.'),
  device: z.string().nullable(),
  createdAt: z.iso.datetime(),
  usedAt: z.iso.datetime().describe('Up to a day behind.'),
  isCurrent: z.boolean(),
});

export type ListedSignIn = z.output<typeof listedSignIn>;

export const signInWays = z.object({
  provider: z.string().nullable().describe('Its label.'),
  canMail: z.boolean(),
});

export type SignInWays = z.output<typeof signInWays>;

/** Plain HTTP is safe only where it does not leave the machine. */
function isIssuer(text: string): boolean {
  return /^(https:\/\/[^/@?#]+|http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?)(\/[^?#]*)?$/i.test(
    text,
  );
}

export const PROVIDER_DEFAULTS = {
  scopes: 'profile email',
  groupsClaim: 'groups',
  admitsEveryone: false,
  days: 14,
};

export const providerSettings = z.strictObject({
  label,
  issuer: z
    .url()
    .max(1_000)
    .refine(isIssuer, 'Expected an https:// address with no password or query'),
  clientId: z.string().trim().min(1).max(1_000),
  clientSecret: z.string().trim().min(1).max(4_096).optional(),
  scopes: z.string().trim().max(1_000).default(PROVIDER_DEFAULTS.scopes),
  groupsClaim: z.string().trim().min(1).max(200).default(PROVIDER_DEFAULTS.groupsClaim),
  mappings: z
    .array(z.strictObject({ from: z.string().trim().min(1).max(500), to: name }))
    .max(1_000)
    .default([]),
  admitsEveryone: z
    .boolean()
    .default(PROVIDER_DEFAULTS.admitsEveryone)
    .describe('Also those in no mapped group.'),
  days: z
    .int()
    .min(1)
    .max(90)
    .default(PROVIDER_DEFAULTS.days)
    .describe('How long a sign-in lasts.'),
});

export type ProviderSettings = z.output<typeof providerSettings>;
