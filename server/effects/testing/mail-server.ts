import type { AddressInfo } from 'node:net';
import { simpleParser, type ParsedMail } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';

export interface Received extends ParsedMail {
  readonly envelope: string[];
}

function refusal(responseCode: number): Error {
  return Object.assign(new Error('Not now or not here'), { responseCode });
}

interface MailOptions {
  readonly password?: string;
  /** Is awaited when a message has arrived, and its sender has not yet been told so. */
  beforeAnswer?(): Promise<void>;
}

/** A real SMTP server on loopback, for as long as the running test lasts. */
export async function startMailServer({ password, beforeAnswer }: MailOptions = {}) {
  const received: Received[] = [];
  /** The SMTP codes with which it turns recipients down, by address. */
  const refusals = new Map<string, number>();
  const server = new SMTPServer({
    authOptional: password === undefined,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    logger: false,
    onAuth: (auth, _session, done) =>
      auth.password === password ? done(null, { user: auth.username }) : done(refusal(535)),
    onRcptTo({ address }, _session, done) {
      const code = refusals.get(address);
      done(code ? refusal(code) : undefined);
    },
    async onData(stream, session, done) {
      const envelope = session.envelope.rcptTo.map(({ address }) => address);
      received.push({ ...(await simpleParser(stream)), envelope });
      await beforeAnswer?.();
      done();
    },
  });
  // A client that breaks off a handshake is no fault of the server's.
  server.on('error', () => undefined);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => new Promise<void>((resolve) => server.close(resolve)));

  const { port } = server.server.address() as AddressInfo;
  const settings = { host: '127.0.0.1', port, security: 'none', from: 'docket@example.test' };
  return { smtpUrl: `smtp://127.0.0.1:${port}`, settings, received, refusals };
}
