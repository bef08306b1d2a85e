import * as z from 'zod';
import { label, name } from './name-schemas';
import { expression, listOf, template } from './settings';

const attachment = z.strictObject({
  name: template.describe(
    "The file's name. Values in a CSV, HTML, JSON or XML file are escaped for it.",
  ),
  content: template.describe("The file's text."),
});

const attachedFiles = z.strictObject({
  value: expression.describe('Files, such as `F["photos"]` or `L["defects"][*].F["photo"]`.'),
});

/** What Send Email and a stored template can each say. */
export const emailParts = z.strictObject({
  from: template.optional().describe("The sender, if not the server's own."),
  to: template.optional().describe('Addresses, usernames and `group:` names, with commas between.'),
  cc: template.optional().describe('Who gets a copy, written as in `to`.'),
  bcc: template.optional().describe('Who gets a hidden copy, written as in `to`.'),
  replyTo: template.optional().describe('Where replies go, written as in `to`.'),
  subject: template.optional().describe('The subject line.'),
  body: template.optional().describe('The message as plain text.'),
  html: template.optional().describe('The message as HTML. Values in it are escaped.'),
  attachments: listOf(attachment).describe('Text files to attach.'),
  files: listOf(attachedFiles).describe(
    'Stored files to attach. The email waits until all are whole.',
  ),
});

export const delayUntilCommit = z
  .boolean()
  .default(true)
  .describe('With `false` it goes at once, even if the run then fails.');

export const emailTemplate = z.strictObject({ name, label: label.optional(), ...emailParts.shape });

// The messages of delivery tasks, by channel.

export type Email = Readonly<
  Record<'from' | 'to' | 'cc' | 'bcc' | 'replyTo' | 'subject' | 'body' | 'html', string> & {
    attachments: Readonly<{ name: string; content: string }>[];
    files: Readonly<{ name: string; hash: string; uploader: string }>[];
  }
>;

export type Sms = Readonly<{ to: string; body: string }>;

export type Notice = Readonly<{
  /** `members` is for those who see the document, and `failure` for the admins. */
  kind: 'push' | 'message' | 'members' | 'failure';
  /** Usernames and `group:` names, or for `members` access groups. */
  to: string[];
  /** Whose doing it is. */
  from: string | null;
  title: string;
  body: string;
  link: string | null;
}>;

export type AccountChange = Readonly<{
  username: string;
  join?: string;
  leave?: string;
  password?: string;
}>;

/** A notice as it stands in one user's list. Later ones have higher ids. */
export interface Notification extends Omit<Notice, 'to'> {
  readonly id: number;
  readonly at: string;
  readonly read: boolean;
}

export const MESSAGE_STATES = ['waiting', 'sent', 'failed', 'cancelled'] as const;

/** An email or a text message, as it is filed. Its id is that of the run that sends it. */
export interface FiledMessage {
  readonly id: string;
  readonly channel: string;
  readonly type: string | null;
  readonly document: string | null;
  readonly state: (typeof MESSAGE_STATES)[number];
  readonly at: string;
  readonly sentAt: string | null;
  /** Why it waits, or failed. */
  readonly reason: string | null;
  /** With secrets concealed, and attachments by name only. */
  readonly content: Partial<Omit<Email, 'attachments' | 'files'> & { attachments: string[] }>;
}

/** The entries of a list as people type it. A name in quotes may hold a comma. */
export function entriesOf(list: string): string[] {
  const entries = list.match(/(?:"[^"]*"|[^,;\n])+/g) ?? [];
  return [...new Set(entries.map((entry) => entry.trim()))].filter(Boolean);
}
