import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createSecureContext, type Server } from 'node:tls';
import { Refusal } from '#shared/model/problem';
import type { Log } from './log';

export interface TlsOptions {
  /** The paths of two PEM files: the certificate with its chain, and its key. */
  readonly tlsCert?: string;
  readonly tlsKey?: string;
}

export interface Certificate {
  readonly cert: string;
  readonly key: string;
}

/** Reading again works through the links and mounts that watching a file does not. */
const LOOK_MILLISECONDS = 2_000;

/** Undefined if the server is to speak plain HTTP. */
export async function readCertificate(options: TlsOptions): Promise<Certificate | undefined> {
  const { tlsCert, tlsKey } = options;
  if (!tlsCert && !tlsKey) return undefined;
  if (!tlsCert || !tlsKey) {
    throw new Refusal('invalid', 'HTTPS needs both DOCKET_TLS_CERT and DOCKET_TLS_KEY.');
  }
  try {
    const [cert, key] = await Promise.all([readFile(tlsCert, 'utf8'), readFile(tlsKey, 'utf8')]);
    createSecureContext({ cert, key });
    // A context takes an empty file, or a key of another kind, and then fails every handshake.
    if (!new X509Certificate(cert).checkPrivateKey(createPrivateKey(key))) {
      throw new Error('the key is not that of the certificate');
    }
    return { cert, key };
  } catch (error) {
    const message = `DOCKET_TLS_CERT and DOCKET_TLS_KEY must name a certificate and its key, in PEM and with no passphrase (${(error as Error).message}).`;
    throw new Refusal('invalid', message);
  }
}

/** Gives new connections the renewed certificate. Until that is whole, the old one stays. */
export function followRenewals(
  server: Server,
  first: Certificate,
  options: TlsOptions,
  log: Log,
): void {
  let current = first;
  let complaint: string | undefined;

  async function look(): Promise<void> {
    const found = await readCertificate(options);
    complaint = undefined;
    if (!found || found.cert === current.cert) return;
    server.setSecureContext(found);
    current = found;
    const expires = new Date(new X509Certificate(found.cert).validTo);
    log.info({ expires }, 'A renewed certificate is in use.');
  }

  function complain({ message: reason }: Error): void {
    if (reason !== complaint) log.warn({ reason }, 'The earlier certificate stays in use.');
    complaint = reason;
  }

  const timer = setInterval(() => look().catch(complain), LOOK_MILLISECONDS).unref();
  server.once('close', () => clearInterval(timer));
}
