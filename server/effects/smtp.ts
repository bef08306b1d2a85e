import { createTransport, type SendMailOptions } from 'nodemailer';
import type { SMTPTransportOptions } from 'nodemailer/lib/smtp-transport';
import type { Core } from '../core';
import type { Connection } from '../store/database';
import { defaultSender, savedMailSettings, type MailSettings } from './mail-settings';

/** What a mail server, or the way to it, had against a message or one of its recipients. */
export interface SmtpFault extends Error {
  readonly responseCode?: number;
  readonly recipient?: string;
  readonly rejectedErrors?: readonly SmtpFault[];
}

export interface Handover {
  readonly accepted: readonly string[];
  readonly faults: readonly SmtpFault[];
}

export interface MailServer {
  readonly from: string;
  send(mail: SendMailOptions): Promise<Handover>;
  /** Connects and signs in, and sends nothing. */
  verify(): Promise<unknown>;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export function mailServerOf(core: Core): Promise<MailServer | undefined> {
  return mailServerIn(core, core.database.reader);
}

export async function mailServerIn(
  core: Pick<Core, 'reach' | 'vault' | 'limits'>,
  sql: Connection,
): Promise<MailServer | undefined> {
  const { smtpUrl } = core.reach;
  if (smtpUrl) return mailServer(core, optionsOfUrl(smtpUrl), defaultSender(core));
  const saved = await savedMailSettings(core, sql);
  return saved && mailServer(core, optionsOf(saved), saved.from);
}

function optionsOfUrl(url: string): SMTPTransportOptions {
  // A relay on this machine seldom has a certificate that can be checked, and needs none.
  const { hostname, search } = new URL(url);
  return { url, ignoreTLS: LOOPBACK.test(hostname) && search === '' };
}

function optionsOf({
  host,
  port,
  security,
  username,
  password,
}: MailSettings): SMTPTransportOptions {
  return {
    host,
    port,
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    auth: username ? { user: username, pass: password ?? '' } : undefined,
  };
}

function mailServer(
  { limits }: Pick<Core, 'limits'>,
  options: SMTPTransportOptions,
  from: string,
): MailServer {
  const patience = limits.callSeconds * 1000;
  const transport = createTransport({
    connectionTimeout: patience,
    greetingTimeout: patience,
    socketTimeout: patience,
    disableFileAccess: true,
    disableUrlAccess: true,
    ...options,
  });
  const send = (mail: SendMailOptions): Promise<Handover> =>
    transport.sendMail(mail).then(
      ({ accepted, rejectedErrors = [] }) => ({ accepted, faults: rejectedErrors }),
      (fault: SmtpFault) => ({ accepted: [], faults: fault.rejectedErrors ?? [fault] }),
    );
  return { from, send, verify: () => transport.verify() };
}

export function describeFault({ recipient, message }: SmtpFault): string {
  return `${recipient ? `${recipient}: ` : ''}${message.replace(/\.$/, '')}.`;
}
