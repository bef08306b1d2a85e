import type { Verdict } from '#shared/model/command';
import type { Connection } from '../store/database';
import type { DocumentRecord } from '../store/documents';
import type { Head } from '../store/head';
import type { InboxRecord } from '../store/inbox';
import type { Subjects } from '../store/notices';
import { loadConfig, type Config } from './config';
import type { Leases } from './leases';

export interface DocumentChange {
  readonly before: DocumentRecord | undefined;
  readonly after: DocumentRecord;
  /** The Yjs update between the two. */
  update(): Uint8Array;
}

export interface DeviceVerdict {
  readonly username: string;
  readonly device: string;
  readonly verdict: Verdict;
}

export interface Elsewhere extends Omit<Subjects, 'documents'> {
  /** As they now are, with the principals that could see them before. */
  readonly documents: readonly { record: DocumentRecord; former: readonly string[] }[];
}

/** What one durable transaction did. Listeners hear of it only once it is on disk (G3). */
export interface Commit {
  /** It took the change counter from the one to the other. */
  readonly from: number;
  readonly through: number;
  /** False if the lists leave something out, so that readers must go to the store. */
  readonly isComplete: boolean;
  /** Takes the place of the lists in another server's commit. */
  readonly elsewhere?: Elsewhere;
  /** Whether anything in the queue may have changed. */
  readonly hasRunChanges: boolean;
  readonly hasNotifications: boolean;
  readonly documents: readonly DocumentChange[];
  readonly verdicts: readonly DeviceVerdict[];
  readonly inbox: readonly InboxRecord[];
}

/** Past this, a commit stops listing its documents, so that a large one runs in flat memory. */
const MAX_LISTED = 2_000;

/** An open transaction that holds the lock on the change counter. */
export class Transaction implements Commit {
  readonly from: number;
  through: number;
  isComplete = true;
  hasRunChanges = false;
  hasNotifications = false;
  readonly documents: DocumentChange[] = [];
  readonly verdicts: DeviceVerdict[] = [];
  readonly inbox: InboxRecord[] = [];
  /** How many had each verdict. */
  readonly commands = { applied: 0, refused: 0, failed: 0 };

  constructor(
    readonly sql: Connection,
    head: Head,
    public config: Config,
    readonly leases: Leases,
  ) {
    this.from = head.seq;
    this.through = head.seq;
  }

  /** Whatever a run could have read must take a number when it changes, or checks are skipped. */
  nextSeq(): number {
    this.through += 1;
    return this.through;
  }

  announce(change: DocumentChange): void {
    if (this.documents.length < MAX_LISTED) this.documents.push(change);
    else this.isComplete = false;
  }

  /** Wraps a change to the app, a user, a token or a secret, so that every cache of them is renewed. */
  async reconfigure(write: (configVersion: number) => Promise<unknown>): Promise<void> {
    const version = this.config.version + 1;
    await write(version);
    this.config = await loadConfig(this.sql, this.config, version);
    this.nextSeq();
    this.isComplete = false;
  }
}
