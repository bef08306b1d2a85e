import type { DeviceReport, FleetDevice, Unsent } from '#shared/model/device';
import type { Connection } from './database';

export type DeviceKey = Pick<FleetDevice, 'username' | 'id'>;

export interface Contact extends DeviceKey, Pick<FleetDevice, 'seenAt' | 'clockError'> {
  /** The id of the sign-in that it connected with. */
  readonly token: string;
  /** Where there is none, the one before stands. */
  readonly report?: DeviceReport;
  /** Where it is connected, and the id of that connection. */
  readonly server: string | null;
  readonly socket: string;
}

export type DeviceRecord = Omit<FleetDevice, 'isConnected'> & Pick<Contact, 'server'>;

/** A sign-in has one device, so one that comes back wiped, with a new id, replaces itself. */
export async function writeContact(sql: Connection, contact: Contact): Promise<void> {
  const { username, id, token, seenAt, clockError, report, server, socket } = contact;
  await sql.run('DELETE FROM devices WHERE token = ? AND id <> ?', token, id);
  await sql.run(
    `INSERT INTO devices VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (username, id) DO UPDATE SET
      token = excluded.token, seen_at = excluded.seen_at, clock_error = excluded.clock_error,
      report = COALESCE(excluded.report, devices.report),
      server = excluded.server, socket = excluded.socket`,
    ...[username, id, token, seenAt, clockError, report ? JSON.stringify(report) : null],
    ...[server, socket],
  );
}

/** Changes nothing if the device has since been removed, or has connected again. */
export async function touchDevice(sql: Connection, contact: Contact): Promise<void> {
  const { seenAt, server, token, socket } = contact;
  const text = 'UPDATE devices SET seen_at = ?, server = ? WHERE token = ? AND socket = ?';
  await sql.run(text, seenAt, server, token, socket);
}

export async function listDevices(sql: Connection, now: string): Promise<DeviceRecord[]> {
  type Row = Omit<Contact, 'report' | 'socket' | 'token'> & {
    report: string | null;
    signIn: string | null;
  };
  const rows = await sql.all<Row>(
    `SELECT devices.username, devices.id, seen_at AS "seenAt", clock_error AS "clockError",
      report, server, tokens.id AS "signIn"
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

export async function amendReport(sql: Connection, key: DeviceKey, unsent: Unsent): Promise<void> {
  const [where, values] = ['WHERE username = ? AND id = ?', [key.username, key.id]];
  const row = await sql.get<{ report: string | null }>(
    `SELECT report FROM devices ${where}`,
    ...values,
  );
  if (!row?.report) return;
  const report = JSON.stringify({ ...JSON.parse(row.report), ...unsent });
  await sql.run(`UPDATE devices SET report = ? ${where}`, report, ...values);
}

export async function removeDevice(sql: Connection, { username, id }: DeviceKey): Promise<void> {
  await sql.run('DELETE FROM devices WHERE username = ? AND id = ?', username, id);
}
