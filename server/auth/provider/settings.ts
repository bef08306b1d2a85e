import { Refusal } from '#shared/model/problem';
import type { ProviderSettings } from '#shared/model/sign-in';
import type { Core } from '../../core';
import type { Connection } from '../../store/database';
import { findSetting } from '../../store/settings';

export async function savedProvider(
  { vault }: Core,
  sql: Connection,
): Promise<ProviderSettings | undefined> {
  const sealed = await findSetting(sql, 'provider');
  return sealed === undefined ? undefined : vault.open(sealed);
}

export async function requiredProvider(core: Core, sql: Connection): Promise<ProviderSettings> {
  const settings = await savedProvider(core, sql);
  if (settings) return settings;
  throw new Refusal('not_found', 'No sign-in provider is set up.');
}

/** The page that the provider sends people back to. */
export function redirectUri({ publicUrl }: Core): string {
  return `${publicUrl}/signed-in`;
}
