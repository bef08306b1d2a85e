import { unzipSync } from 'fflate';
import { textOf } from '../../../server/reports/testing/files';

export const STRANGERS = ['nobody', 'signedOut', 'deactivated'];
export const ROLES = [
  ...STRANGERS,
  'visitor',
  'outsider',
  'viewer',
  'owner',
  'supervisor',
  'admin',
];

/** A role and all that come after it. */
const from = (role) => ROLES.slice(ROLES.indexOf(role));

/** Each marked value, and who may see it. */
export const MARKS = {
  title: ['visitor', ...from('viewer')],
  line: from('viewer'),
  comment: from('viewer'),
  notes: from('owner'),
  oldNotes: from('owner'),
  paper: from('owner'),
  entry: from('owner'),
  margin: from('supervisor'),
  oldMargin: from('supervisor'),
  plan: from('supervisor'),
  column: from('supervisor'),
  offer: from('supervisor'),
  contract: from('supervisor'),
  contractName: from('supervisor'),
  notification: from('supervisor'),
  visitorName: ['visitor', ...from('supervisor')],
  savedFilter: ['owner'],
  safe: ['admin'],
  safeComment: ['admin'],
  trace: ['admin'],
  email: ['admin'],
  script: ['admin'],
  secret: [],
  connectionUrl: [],
  mailPassword: [],
  passwordHash: [],
};

/** Short enough for a narrow column of a PDF, and blind to letter case, as sort keys are. */
export const mark = (name) => `zqj${Object.keys(MARKS).indexOf(name)}jqz`;

export const marksFor = (role) => Object.keys(MARKS).filter((name) => MARKS[name].includes(role));

export function marksIn(text) {
  const found = (name) => text.toLowerCase().includes(mark(name));
  return Object.keys(MARKS).filter((name) =>
    name === 'passwordHash' ? text.includes('scrypt$') : found(name),
  );
}

/** All the text in some bytes, with what is in zips, PDFs and base64 laid open. */
export async function laidOpen(given: Uint8Array): Promise<string> {
  const bytes = Buffer.from(given);
  const text = bytes.toString('latin1');
  if (text.startsWith('%PDF')) return text + (await textOf(bytes));
  if (text.startsWith('PK')) {
    const parts = Object.entries(unzipSync(bytes));
    return (await Promise.all(parts.map(async ([name, it]) => name + (await laidOpen(it))))).join();
  }
  const encoded = text.match(/[\w+/-]{16,}/g) ?? [];
  return text + encoded.map((it) => Buffer.from(it, 'base64').toString('latin1')).join();
}
