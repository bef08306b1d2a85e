import type { AuditEntry } from '#shared/model/audit';
import type { Transaction } from '../commit/transaction';
import { newId } from '../ids';
import { addAuditEntry } from '../store/audit';

const LONGEST_TEXT = 300;

export type Act = Pick<AuditEntry, 'act'> & Partial<Omit<AuditEntry, 'id' | 'at'>>;

/** Makes a stranger's text short, and fit for a line of a log. */
export function clipped(text: string): string {
  return text.slice(0, LONGEST_TEXT).replace(/\p{Cc}|\p{Cs}/gu, '\ufffd');
}

/** Adds to the audit log. Routes need not call it: see `http/audit.ts`. */
export function recordAct({ sql }: Pick<Transaction, 'sql'>, act: Act, now: number): Promise<void> {
  const blank = { username: null, address: null, route: null, subject: null, refusal: null };
  const at = new Date(now).toISOString();
  return addAuditEntry(sql, { ...blank, details: {}, ...act, id: newId(), at });
}
