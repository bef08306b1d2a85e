// What the soak's app must do, one command at a time. It uses none of Docket's code.

import { REPORT_EVERY } from '../app';

const MOVES = { close: 'closed', reopen: 'open' };

/** The fields of a document that a user may see, or undefined if they may not see it at all. */
export function viewOf(username, { type, status, createdBy, fields }) {
  if (type === 'account') return fields.owner === username ? fields : undefined;
  if (type === 'transfer' || type === 'booking') return createdBy === username ? fields : undefined;
  if (type !== 'job') return undefined;
  if (fields.lead === username) return fields;
  const { paid, ...open } = fields;
  return fields.worker === username && status === 'open' ? open : undefined;
}

export class Model {
  /** What queued work must have written, each as `kind subject number`. */
  records = [];
  /** The calls that the bank must have had, in the same form. */
  calls = [];
  #bookings = new Set();
  #refused = new Set();
  #lastNumber = 0;

  constructor(opening) {
    this.documents = new Map(structuredClone(opening).map((it) => [it.id, it]));
  }

  /** Gives the problem's `code`, or else what the user is `told`, and whether it `clashes`. */
  apply(command, { wasCutOff }) {
    const ending = this.#decide(command, wasCutOff);
    if (ending.code) this.#refused.add(command.id);
    return ending;
  }

  #decide(command, wasCutOff) {
    const { kind, type, username, after = [] } = command;
    if (after.some((id) => this.#refused.has(id))) return { code: 'waiting' };
    if (kind === 'create') {
      return type === 'transfer' ? this.#transfer(command) : this.#book(command);
    }
    if (wasCutOff) return { code: 'failed' };
    const document = this.documents.get(command.document);
    if (!document || !viewOf(username, document)) return { code: 'not_found' };
    if (kind === 'edit') return edit(document, command);
    if (kind === 'act') return this.#act(document, command);
    this.documents.delete(document.id);
    this.#bookings.delete(document);
    return {};
  }

  #create({ document: id, type, username, fields }, more) {
    const document = { id, type, createdBy: username, fields: { ...fields, ...more } };
    this.documents.set(id, document);
    return document;
  }

  #transfer(command) {
    const { payer, payee, amount } = command.fields;
    const [from, to] = [payer, payee].map((id) => this.documents.get(id).fields);
    if (from.balance < amount) return { code: 'vetoed' };
    const number = (this.#lastNumber += 1);
    this.#create(command, { found: from.balance, number });
    from.balance -= amount;
    to.balance += amount;
    if (number % REPORT_EVERY === 0) {
      this.records.push(`reported ${command.document} ${number}`);
      this.calls.push(`report ${command.document} ${number}`);
    }
    return {};
  }

  #book(command) {
    const { room, start, end } = command.fields;
    const overlaps = ({ fields }) =>
      fields.room === room && fields.start < end && fields.end > start;
    if ([...this.#bookings].some(overlaps)) return { code: 'vetoed' };
    this.#bookings.add(this.#create(command));
    return {};
  }

  #act(job, { action, username }) {
    const { id, status, fields } = job;
    if (status !== (action === 'reopen' ? 'closed' : 'open')) return { code: 'wrong_status' };
    if (action === 'tally') {
      fields.count += 1;
      // By the event, whose place in the order makes no difference.
      fields.stamps += 1;
      this.records.push(`counted ${id} ${fields.count}`);
      return { told: String(fields.count) };
    }
    if (fields.lead !== username) return { code: 'forbidden' };
    if (action === 'pay') {
      fields.paid += 1;
      this.calls.push(`pay ${id} ${fields.paid}`);
      return { told: String(fields.paid) };
    }
    job.status = MOVES[action];
    return {};
  }
}

function edit({ fields }, command) {
  let clashes = false;
  for (const [name, mine] of Object.entries(command.fields ?? {})) {
    const [base, theirs] = [command.base[name], fields[name] ?? null];
    if (base === theirs) fields[name] = mine;
    else if (mine !== base && mine !== theirs) clashes = true;
  }
  return { clashes };
}
