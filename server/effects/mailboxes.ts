import { entriesOf } from '#shared/model/messages';
import type { Config } from '../commit/config';
import { usersNamed } from './recipients';

export interface Mailbox {
  readonly name: string;
  readonly address: string;
}

const ADDRESS = /^[^\s@<>"]+@[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)*$/u;
const LONGEST_ENTRY = 500;

/** `ann@example.com` or `Ann <ann@example.com>`, and nothing that only holds one somewhere. */
export function mailboxOf(entry: string): Mailbox | undefined {
  const [, name = '', address = entry] = /^([^<>]*)<([^<>]*)>$/.exec(entry) ?? [];
  if (entry.length > LONGEST_ENTRY || !ADDRESS.test(address)) return undefined;
  return { name: name.replaceAll('"', '').trim(), address };
}

/** Reads lists of addresses, usernames and groups, and notes each entry that leads nowhere. */
export class AddressBook {
  readonly faults: string[] = [];

  constructor(readonly config: Config) {}

  lookUp(list: string): Mailbox[] {
    return entriesOf(list).flatMap((entry) => this.#lookUpEntry(entry));
  }

  #lookUpEntry(entry: string): Mailbox[] {
    const users = usersNamed(this.config, entry);
    const known = (users ?? []).flatMap(({ displayName, email }) =>
      email ? { name: displayName, address: email } : [],
    );
    if (known.length > 0) return known;

    const mailbox = mailboxOf(entry);
    if (mailbox) return [mailbox];
    const fault = users
      ? 'names no active user with an email address'
      : 'is not an address or a user';
    this.faults.push(`"${entry}" ${fault}.`);
    return [];
  }
}
