import type { Table, TableProp } from 'dexie';
import type { Answered, Command } from '#shared/model/command';
import type { Document, Values } from '#shared/model/document';
import type { InboxEntry } from '#shared/model/inbox';
import type { Person, User } from '#shared/model/user';
import type { Cursor } from '#shared/protocol/messages';
import type { Edition } from '#shared/replication/published';
import { VersionedDatabase, type Storage } from './versioned';

/** How far this device has got. It changes only together with what it describes. */
export interface Progress {
  readonly device: string;
  /** Counts the writes of the tab that syncs, so that others can tell what they lack. */
  readonly revision: number;
  readonly cursor?: Cursor;
  /** Whether the device has been caught up at least once. */
  readonly isFilled: boolean;
  /** After a restore, until all is given back: the last of `kept` that the server has taken. */
  readonly givenBack?: number;
}

/** Large and seldom changed, so kept apart from `Progress`. */
export interface Context {
  readonly edition?: Edition;
  readonly user?: User;
  readonly people?: readonly Person[];
}

/**
 * Confirmed documents of one type, as one JSON text: IndexedDB is slow for each row and quick for
 * each byte. A change rewrites its page, so nothing that was withdrawn lingers on the device.
 */
export interface Page {
  readonly key: number;
  readonly type: string;
  /** The round of syncing that brought these documents. */
  readonly round: string;
  readonly revision: number;
  readonly json: string;
  /** Also JSON: the id and status of each document, and its value of the field `outlinedBy`. */
  readonly outline: string;
  readonly outlinedBy?: string;
}

/** The Yjs states of a page's documents, in the same order. Read only to apply an update. */
export interface PageStates {
  readonly key: number;
  readonly bytes: Uint8Array;
}

interface UnsentWork {
  /** The confirmed document that the work began on, in case the server withdraws it meanwhile. */
  readonly copy?: Document;
}

export interface OutboxItem extends UnsentWork {
  readonly position: number;
  readonly command: Command;
  /** Sent only so that its values reach the inbox. No later command waits for it. */
  readonly isAside?: boolean;
  /** The epoch whose versions the command names. */
  readonly epoch?: string;
}

/** What the device can give back to a server that has been restored (G11). */
export type Kept = { readonly at: number } & (Answered | { readonly document: Document });

/** What a user has typed into a form and not yet sent. */
export interface Draft extends UnsentWork {
  readonly document: string;
  readonly type: string;
  readonly isNew: boolean;
  /** As typed, so not always valid. */
  readonly fields: Values;
  readonly base: Values;
  /** The confirmed version that was shown when the typing began. */
  readonly seenVersion: number;
  /** The inbox entry that this draft corrects. */
  readonly supersedes?: string;
}

/** A file on the device. Its bytes are kept apart, so that taking stock reads none of them. */
export interface Copy {
  readonly hash: string;
  readonly size: number;
  readonly usedAt: number;
}

export interface Content {
  readonly hash: string;
  readonly blob: Blob;
  readonly thumbnail?: Blob;
}

/** The files that commands on a document have named, and the server does not have yet. */
export interface Owed {
  readonly document: string;
  /** By hash: why the server will not take it, or null while it is on its way. */
  readonly files: Readonly<Record<string, string | null>>;
}

/** One for each user, so that people who share a tablet share nothing on it. */
export class DeviceDatabase extends VersionedDatabase {
  declare readonly progress: Table<Progress, 0>;
  declare readonly context: Table<Context, 0>;
  declare readonly pages: Table<Page, number>;
  declare readonly states: Table<PageStates, number>;
  declare readonly outbox: Table<OutboxItem, number, Omit<OutboxItem, 'position'>>;
  declare readonly kept: Table<Kept, number>;
  declare readonly drafts: Table<Draft, string>;
  declare readonly inbox: Table<InboxEntry, string>;
  declare readonly copies: Table<Copy, string>;
  declare readonly contents: Table<Content, string>;
  declare readonly owed: Table<Owed, string>;

  constructor(username: string, storage?: Storage) {
    super(`docket:${username}`, storage);
    this.version(1).stores({
      progress: '',
      context: '',
      pages: 'key, revision',
      states: 'key',
      outbox: '++position, &command.id',
      kept: '++',
      drafts: 'document',
      inbox: 'id',
      copies: 'hash, usedAt',
      contents: 'hash',
      owed: 'document',
    });
  }
}

/**
 * In a transaction, use the tables that it hands out. The database's own find it by a guess, which
 * an `await` of anything but a request can spoil. The write would then commit apart from the rest.
 */
export type Tables = Pick<DeviceDatabase, TableProp<DeviceDatabase>>;
