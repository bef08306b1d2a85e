import type { FleetDevice } from '#shared/model/device';
import { Refusal } from '#shared/model/problem';
import { revokeToken } from '../auth/tokens';
import type { Transaction } from '../commit/transaction';
import type { Core } from '../core';
import { listDevices, tokenOf, type DeviceKey } from '../store/devices';
import { timestamp } from '../timestamp';

export async function fleetOf(core: Core): Promise<{ devices: FleetDevice[]; now: string }> {
  const now = timestamp(core);
  const records = await listDevices(core.database.reader, now);
  const servers = await core.cluster.servers();
  const devices = records.map(({ server, ...device }) => {
    const isConnected = device.isSignedIn && servers.includes(server ?? '');
    return { ...device, isConnected, seenAt: isConnected ? now : device.seenAt };
  });
  return { devices, now };
}

export async function revokeDevice(transaction: Transaction, key: DeviceKey): Promise<void> {
  const token = await tokenOf(transaction.sql, key);
  if (token === undefined) throw new Refusal('not_found', 'There is no such device.');
  await revokeToken(transaction, token);
}
