import type { User } from '#shared/model/user';
import { DeviceDatabase } from './database';
import { Device } from './device';
import { Mirror } from './mirror';
import { Replica } from './replica';
import { browserTabs, type Tabs } from './tabs';
import type { Storage } from './versioned';

interface ReplicaOptions {
  readonly user: User;
  /** Another tab runs a later build, so this replica has closed. Nothing more may be typed. */
  onSuperseded?(): void;
  /** A tab of an earlier build has yet to make way. */
  onBlocked?(): void;
  /** The rest default to the browser's own. */
  readonly storage?: Storage;
  readonly tabs?: Tabs;
  now?(): number;
  report?(error: unknown): void;
}

/** Resolves once all that the device holds for this user is in memory. */
export async function openReplica(options: ReplicaOptions): Promise<Replica> {
  const { user, storage, now = Date.now, report = console.error } = options;
  const database = new DeviceDatabase(user.username, storage);
  database.on('blocked', () => options.onBlocked?.());
  const tabs = options.tabs ?? browserTabs(database.name);
  const onChange = (): void => tabs.post({ kind: 'changed' });
  const device = new Device(new Mirror(database, user), { now, report, onChange });
  await device.refresh();
  // Fails if a later build has upgraded it during that reading.
  await database.open();
  const replica = new Replica(device, tabs);
  database.onUpgrade(() => makeWay(replica, device, options));
  return replica;
}

/** The upgrade waits for as long as anything that was typed here is not on disk (G1). */
function makeWay(replica: Replica, device: Device, { onSuperseded }: ReplicaOptions): void {
  const stop = device.subscribe(() => {
    if (!replica.isAllStored) return;
    stop();
    onSuperseded?.();
    void replica.close();
  });
  device.notify();
}
