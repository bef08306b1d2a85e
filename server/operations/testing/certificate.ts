import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const HOST = 'docket.test';

/** A self-signed certificate for `HOST` and 127.0.0.1, in the place of any earlier one. */
export async function makeCertificate(folder: string, days = 90) {
  const [tlsCert, tlsKey] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  await promisify(execFile)('openssl', [
    ...['req', '-x509', '-nodes', '-newkey', 'rsa:2048', '-days', String(days)],
    ...['-subj', `/CN=${HOST}`, '-addext', `subjectAltName=DNS:${HOST},IP:127.0.0.1`],
    ...['-out', tlsCert, '-keyout', tlsKey],
  ]);
  return { tlsCert, tlsKey, ca: await readFile(tlsCert, 'utf8') };
}
