import { hostname } from 'node:os';
import * as z from 'zod';
import type { Core } from '../core';
import type { Connection } from '../store/database';
import { findSetting } from '../store/settings';
import { mailboxOf } from './mailboxes';

export const mailSettings = z.strictObject({
  host: z.string().trim().min(1).max(255),
  port: z.int().min(1).max(65_535).default(587),
  security: z.enum(['starttls', 'tls', 'none']).default('starttls'),
  username: z.string().max(255).optional(),
  password: z.string().max(4_096).optional(),
  from: z
    .string()
    .trim()
    .refine(mailboxOf, 'Expected an address, such as Docket <docket@example.com>'),
});

export type MailSettings = z.output<typeof mailSettings>;

export async function savedMailSettings(
  { vault }: Pick<Core, 'vault'>,
  sql: Connection,
): Promise<MailSettings | undefined> {
  const sealed = await findSetting(sql, 'mail');
  return sealed === undefined ? undefined : vault.open(sealed);
}

/** The sender where no saved settings name one. */
export function defaultSender({ reach }: Pick<Core, 'reach'>): string {
  return reach.mailFrom ?? `Docket <docket@${hostname()}>`;
}
