import { maskDocument, maskMembers } from '#shared/access/mask';
import { rightsOn, type Rights } from '#shared/access/rights';
import { DateTimeValue, wallTime } from '#shared/expressions/dates';
import { typeNamed, type App, type DocumentType } from '#shared/model/app';
import { oncePer } from '#shared/model/once-per';
import type { User } from '#shared/model/user';
import type { Delta, Whole } from '#shared/protocol/messages';
import { maskState } from '#shared/replication/mask-state';
import type { Config } from '../commit/config';
import type { DocumentChange } from '../commit/transaction';
import type { DocumentRecord } from '../store/documents';
import { hashOf } from './hash';
import { selectionOf, type Selection } from './selection';

const HOUR = 3_600_000;

/** Readers with the same view get the same bytes, so one change is masked once for all of them. */
const maskedUpdatesOf = oncePer<DocumentChange, Map<string, Uint8Array>>(() => new Map());

const membersIn = oncePer((app: App) => {
  const groups = [...app.types.values()].flatMap((type) => type.definition.accessGroups);
  return new Set(groups.flatMap(({ members }) => members));
});

/** One user under one config in one hour: decides what their devices hold, and masks it (G6, G7). */
export class Reader {
  readonly selections = new Map<string, Selection>();
  /** Readers with the same outlook get the same of any document that names neither of them. */
  readonly outlook: string;
  /** Offline filters see the clock move by whole hours, so that a selection stays put between. */
  readonly #hour: number;

  constructor(
    readonly config: Config,
    readonly user: User,
    now: number,
  ) {
    this.#hour = startOfHour(now, config.app.timezone);
    const hour = new Date(this.#hour).toISOString();
    for (const type of config.app.types.values()) {
      this.selections.set(type.name, selectionOf(config.app, type, user, hour));
    }
    const scopes = [...this.selections.values()].map(({ scope }) => scope);
    const isNamed = membersIn(config.app).has(`user:${user.username}`);
    this.outlook = hashOf([config.version, scopes, isNamed && user.username]);
  }

  isCurrent(config: Config, now: number): boolean {
    const isSameHour = now >= this.#hour && now < this.#hour + HOUR;
    return config.version === this.config.version && isSameHour;
  }

  /** Undefined unless the device is to hold this document. */
  rightsTo(record: DocumentRecord | undefined): Rights | undefined {
    if (!record || record.deleted) return undefined;
    const { document } = record;
    if (!this.selections.get(document.type)?.matches(document)) return undefined;
    return rightsOn(this.config.app, this.user, document);
  }

  whole({ document, state }: DocumentRecord, rights: Rights): Whole {
    const type = typeNamed(this.config.app, document.type);
    return {
      document: maskDocument(type, this.user, rights.view, document),
      state: maskState(state, this.#clientIds(type, rights)),
    };
  }

  delta(change: DocumentChange, rights: Rights): Delta {
    const { document } = change.after;
    const { id, version, updatedAt, status, statusAt } = document;
    const type = typeNamed(this.config.app, document.type);
    const members = maskMembers(type, this.user, rights.view, document);
    const hasMoved =
      statusAt !== change.before?.document.statusAt || status !== change.before.document.status;

    const updates = maskedUpdatesOf(change);
    const update =
      updates.get(rights.viewKey) ?? maskState(change.update(), this.#clientIds(type, rights));
    updates.set(rights.viewKey, update);
    return {
      head: { id, version, updatedAt, members, ...(hasMoved && { status, statusAt }) },
      update,
    };
  }

  #clientIds(type: DocumentType, rights: Rights): Set<number> {
    const clientIds = this.config.clientIds.get(type.name);
    return new Set([...rights.view].flatMap((path) => clientIds?.get(path) ?? []));
  }
}

/** In the app's zone, where midnight may fall in the middle of an hour of UTC. */
function startOfHour(now: number, timezone: string): number {
  const instant = Math.floor(now);
  return instant - (wallTime(new DateTimeValue(instant), timezone) % HOUR);
}
