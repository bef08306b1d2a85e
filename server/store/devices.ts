import type { DeviceReport, FleetDevice } from '#shared/model/device';
import type { Connection } from './database';

export type DeviceKey = Pick<FleetDevice, 'username' | 'id'>;

export interface Contact extends DeviceKey, Pick<FleetDevice, 'seenAt' | 'clockError'> {
  /** The id of the sign-in that it connected with. */
  readonly token: string;
  /** Where there is none, the one before stands. */
  readonly report?: DeviceReport;
}

export type DeviceRecord = Omit<FleetDevice, 'isConnected'> & Pick<Contact, 'token'>;

/** A sign-in has one device, so one that comes back wiped, with a new id, replaces itself. */
export async function writeContact(sql: Connection, contact: Contact): Promise<void> {
  const { username, id, token, seenAt, clockError, report } = contact;
  await sql.run('DELETE FROM devices WHERE token = ? AND id <> ?', token, id);
  await sql.run(
    `INSERT INTO devices VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (username, id) DO UPDATE SET
      token = excluded.token, seen_at = excluded.seen_at, clock_error = excluded.clock_error,
      report = COALESCE(excluded.report, devices.report)`,
    ...[username, id, token, seenAt, clockError, report ? JSON.stringify(report) : null],
  );
}

/** Changes nothing if the device has since been removed, or has signed in again. */
export async function touchDevice(sql: Connection, token: string, seenAt: string): Promise<void> {
  await sql.run('UPDATE devices SET seen_at = ? WHERE token = ?', seenAt, token);
}

export async function listDevices(sql: Connection, now: string): Promise<DeviceRecord[]> {
  type Row = Omit<Contact, 'report'> & { report: string | null; signIn: string | null };
  const rows = await sql.all<Row>(
    `SELECT devices.username, devices.id, token, seen_at AS "seenAt", clock_error AS "clockError",
      report, tokens.id AS "signIn"
      FROM devices LEFT JOIN tokens ON tokens.id = token AND (expires_at IS NULL OR expires_at > ?)
      ORDER BY devices.username, devices.id`,
    now,
  );
  return rows.map(({ signIn, report, ...row }) => ({
    ...row,
    isSignedIn: signIn !== null,
    report: JSON.parse(report ?? 'null'),
  }));
}

export async function tokenOf(sql: Connection, key: DeviceKey): Promise<string | undefined> {
  const text = 'SELECT token FROM devices WHERE username = ? AND id = ?';
  return (await sql.get<{ token: string }>(text, key.username, key.id))?.token;
}

export async function removeDevice(sql: Connection, { username, id }: DeviceKey): Promise<void> {
  await sql.run('DELETE FROM devices WHERE username = ? AND id = ?', username, id);
}
