import { domainToASCII } from 'node:url';
import type { SendMailOptions } from 'nodemailer';
import type { Email } from '#shared/model/messages';
import { Refusal } from '#shared/model/problem';
import type { Core } from '../core';
import { attachedFiles, type Attachment } from '../files/attachments';
import { Postponed, type Channel } from './effect';
import { AddressBook, type Mailbox } from './mailboxes';
import { Reached } from './reached';
import { describeFault, mailServerOf, type SmtpFault } from './smtp';

const NO_MAIL_SERVER = 'No mail server has been set.';

/** A bad address keeps the email from nobody else. The run then fails, and names it. */
export const deliverEmail: Channel = async (core, task, run) => {
  const email = task.message as Email;
  const server = await mailServerOf(core);
  if (!server) throw new Postponed(NO_MAIL_SERVER);
  const book = new AddressBook(core.committer.config);
  const [from] = book.lookUp(email.from || server.from);
  const to = book.lookUp(email.to);
  const cc = book.lookUp(email.cc);
  const everyone = new Set([...to, ...cc, ...book.lookUp(email.bcc)].map((it) => it.address));
  if (!from || everyone.size === 0) {
    throw new Refusal('failed', book.faults.join(' ') || 'The email has nobody to go to.');
  }

  const files = await attachedFiles(core, email.files);
  const reached = new Reached(core, run);
  const waiting: string[] = [];
  for (const address of everyone) {
    if (!(await reached.has(address.toLowerCase()))) waiting.push(address);
  }
  const mail: SendMailOptions = {
    from,
    to,
    cc,
    replyTo: book.lookUp(email.replyTo),
    ...contentOf(email, files),
    messageId: messageIdOf(run.id, from),
    envelope: { from: from.address, to: waiting },
  };
  const { accepted = [], faults = [] } = waiting.length > 0 ? await server.send(mail) : {};
  if (faults.length === 0 && book.faults.length === 0) return undefined;

  await core.committer.write(async ({ sql }) => {
    const served = faults.length === 0 ? waiting : accepted;
    for (const address of served) await reached.add(sql, address.toLowerCase());
  });
  const others = accepted.length > 0 || waiting.length < everyone.size;
  const reasons = [...book.faults, ...faults.map(describeFault)];
  const message = [...reasons, ...(others ? ['It went to the others.'] : [])].join(' ');
  throw faults.some(mayPass) ? new Error(message) : new Refusal('failed', message);
};

function contentOf(email: Email, files: readonly Attachment[]): SendMailOptions {
  const { subject, body, html, attachments } = email;
  return {
    subject,
    text: body,
    html: html || undefined,
    attachments: [
      ...attachments.map(({ name, content }) => ({ filename: name, content })),
      ...files,
    ],
    // Keeps out-of-office replies from answering it.
    headers: { 'Auto-Submitted': 'auto-generated' },
  };
}

/** The same on every attempt, so that a mailbox can tell a repeat after a crash. */
function messageIdOf(run: string, { address }: Mailbox): string {
  return `<${run}@${domainToASCII(address.slice(address.indexOf('@') + 1))}>`;
}

/** In SMTP only a code of 500 or more is a final no. */
function mayPass({ responseCode = 0 }: SmtpFault): boolean {
  return responseCode < 500;
}

/** Goes round the queue, so that an admin learns at once what is wrong with the settings. */
export async function sendTestEmail(core: Core, recipients: string): Promise<void> {
  const server = await mailServerOf(core);
  if (!server) throw new Refusal('failed', NO_MAIL_SERVER);
  const book = new AddressBook(core.committer.config);
  const to = book.lookUp(recipients);
  if (book.faults.length > 0) throw new Refusal('invalid', book.faults.join(' '), { field: 'to' });
  const content = { subject: 'A test from Docket', text: 'Docket can send email.' };
  const { faults } = await server.send({ from: server.from, to, ...content });
  if (faults.length > 0) throw new Refusal('failed', faults.map(describeFault).join(' '));
}
