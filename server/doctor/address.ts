import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { isIP } from 'node:net';
import { WebSocket } from 'ws';
import { DAY } from '#shared/expressions/dates';
import { SUBPROTOCOL, SYNC_PATH } from '#shared/protocol/messages';
import { readCertificate } from '../operations/certificate';
import { causeOf, fault, ok, warning, type Finding, type Settings } from './finding';

const RENEW_WITHIN_DAYS = 14;
const PATIENCE_MILLISECONDS = 10_000;

export async function* checkCertificate(settings: Settings): AsyncIterable<Finding> {
  const pem = await readCertificate(settings);
  if (!pem) return yield withoutCertificate(settings);

  const certificate = new X509Certificate(pem.cert);
  const end = new Date(certificate.validTo);
  const days = (end.getTime() - Date.now()) / DAY;
  const text = `The certificate ${days < 0 ? 'expired' : 'is valid until'} ${end.toISOString()}.`;
  const finding = days < 0 ? fault : warning;
  yield days < RENEW_WITHIN_DAYS
    ? finding(text, 'Renew it. The server needs no restart.')
    : ok(text);

  const host = settings.publicUrl && new URL(settings.publicUrl).hostname.replace(/^\[|\]$/g, '');
  if (host && !(isIP(host) ? certificate.checkIP(host) : certificate.checkHost(host))) {
    yield fault(
      `The certificate is not for ${host}.`,
      'Get one that is, or correct DOCKET_PUBLIC_URL.',
    );
  }
}

function withoutCertificate({ publicUrl, trustProxy }: Settings): Finding {
  if (!publicUrl?.startsWith('https:')) {
    return warning(
      'There is none, so passwords travel unencrypted and other devices cannot work offline.',
      'Set DOCKET_TLS_CERT and DOCKET_TLS_KEY, or put a proxy in front and set DOCKET_PUBLIC_URL.',
    );
  }
  if (trustProxy) return ok('A proxy has the certificate.');
  return warning(
    'The proxy is not trusted, so all users seem to come from one address.',
    'Name it in DOCKET_TRUST_PROXY.',
  );
}

/** Goes the way that a tablet would, as far as it can without signing in. */
export async function* checkAddress({ publicUrl }: Settings): AsyncIterable<Finding> {
  if (!publicUrl) {
    return yield warning(
      'Links in emails and for visitors start with the address that is listened on.',
      'Set DOCKET_PUBLIC_URL to where people reach the server.',
    );
  }
  const silence = await askHealth(publicUrl).catch((error) => causeOf(error.cause ?? error));
  if (silence) {
    const remedy =
      'See that the server runs, and that the name, the proxy and its certificate are right.';
    return yield warning(`${publicUrl} has no ready server, as seen from here: ${silence}`, remedy);
  }
  const refusal = await openSocket(publicUrl).catch(causeOf);
  yield refusal
    ? fault(
        `Devices cannot sync through ${publicUrl}: ${refusal}`,
        'Have the proxy pass WebSocket upgrades, with Sec-WebSocket-Protocol.',
      )
    : ok(`${publicUrl} is ready, and takes WebSockets.`);
}

async function askHealth(url: string): Promise<undefined> {
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const response = await fetch(`${url}/api/health`, { signal, redirect: 'manual' });
  if ((await response.text()) === JSON.stringify({ ready: true })) return undefined;
  throw new Error(`its answer has status ${response.status}`);
}

async function openSocket(url: string): Promise<undefined> {
  const socket = new WebSocket(url + SYNC_PATH, SUBPROTOCOL, {
    handshakeTimeout: PATIENCE_MILLISECONDS,
  });
  await once(socket, 'open');
  socket.terminate();
  return undefined;
}
