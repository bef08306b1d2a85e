import { principalsNamedBy, principalsOfUser } from '#shared/access/members';
import { typeNamed, type App } from '#shared/model/app';
import type { Verdict } from '#shared/model/command';
import type { User } from '#shared/model/user';
import type { Commit, DeviceVerdict, DocumentChange } from '../commit/transaction';
import type { DocumentRecord } from '../store/documents';
import type { InboxRecord } from '../store/inbox';

/** Stands among the principals for admins, who are in no document's audience but see them all. */
const ADMINS = 'admins';

export function principalsOfReader(user: User): string[] {
  return [...principalsOfUser(user), ...(user.admin ? [ADMINS] : [])];
}

/** The part of a commit that concerns one device. */
export interface News {
  readonly documents: readonly DocumentChange[];
  /** Changed on another server, and so sent whole. */
  readonly records: readonly DocumentRecord[];
  readonly verdicts: readonly Verdict[];
  readonly inbox: readonly InboxRecord[];
}

export type Pushed = Uint8Array | 'nothing' | 'too much';

/** Items in the order of their commit, each filed under the principals that it concerns. */
class Filing<Item> {
  readonly #items: Item[] = [];
  readonly #places = new Map<string, number[]>();

  get principals(): Iterable<string> {
    return this.#places.keys();
  }

  add(item: Item, principals: readonly string[]): void {
    const place = this.#items.push(item) - 1;
    for (const principal of principals) {
      const places = this.#places.get(principal);
      if (places) places.push(place);
      else this.#places.set(principal, [place]);
    }
  }

  under(principals: readonly string[]): Item[] {
    const places = new Set(principals.flatMap((principal) => this.#places.get(principal) ?? []));
    return [...places].sort((a, b) => a - b).map((place) => this.#items[place] as Item);
  }
}

/** One commit, sorted by whom it concerns. Devices that it treats alike share one frame. */
export class Bulletin {
  readonly from: number;
  readonly through: number;
  readonly #documents = new Filing<DocumentChange>();
  readonly #records = new Filing<DocumentRecord>();
  readonly #verdicts = new Filing<DeviceVerdict>();
  readonly #inbox = new Filing<InboxRecord>();
  /** A user who is not among these hears of the commit only through their groups. */
  readonly #named = new Set<string>();
  readonly #frames = new Map<string, Pushed>();

  constructor({ from, through, documents, elsewhere, verdicts, inbox }: Commit, app: App) {
    [this.from, this.through] = [from, through];
    const name = ({ document }: DocumentRecord): void => {
      const type = typeNamed(app, document.type);
      for (const principal of principalsNamedBy(type, document)) this.#named.add(principal);
    };
    for (const change of documents) {
      const { before, after } = change;
      this.#documents.add(change, [ADMINS, ...(before?.audience ?? []), ...after.audience]);
      if (before) name(before);
      name(after);
    }
    for (const { record, former } of elsewhere?.documents ?? []) {
      this.#records.add(record, [ADMINS, ...former, ...record.audience]);
      for (const principal of former) this.#named.add(principal);
      name(record);
    }
    for (const each of verdicts) this.#verdicts.add(each, [`user:${each.username}`]);
    for (const record of inbox) this.#inbox.add(record, [`user:${record.entry.user}`]);
    for (const principal of this.#verdicts.principals) this.#named.add(principal);
    for (const principal of this.#inbox.principals) this.#named.add(principal);
  }

  /** All who may see something of it, or could until now. */
  get principals(): Set<string> {
    const filings = [this.#documents, this.#records, this.#verdicts, this.#inbox];
    return new Set(filings.flatMap(({ principals }) => [...principals]));
  }

  newsFor(user: User, device: string): News {
    const principals = principalsOfReader(user);
    const verdicts = this.#verdicts.under(principals).filter((each) => each.device === device);
    return {
      documents: this.#documents.under(principals),
      records: this.#records.under(principals),
      verdicts: verdicts.map(({ verdict }) => verdict),
      inbox: this.#inbox.under(principals),
    };
  }

  /** `likeness` is all about a device, apart from who its user is, that decides its frame. */
  frameFor(principal: string, likeness: string, encode: () => Pushed): Pushed {
    if (this.#named.has(principal)) return encode();
    const pushed = this.#frames.get(likeness) ?? encode();
    this.#frames.set(likeness, pushed);
    return pushed;
  }
}
