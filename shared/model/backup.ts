import type { Document } from './document';

/** A backup that a server has made, or tried to. */
export interface BackupSummary {
  readonly id: string;
  readonly state: 'running' | 'done' | 'failed';
  /** Null for one on the schedule. */
  readonly startedBy: string | null;
  readonly startedAt: string;
  readonly bytes: number | null;
  /** Why it failed, or what a finished one lacks. */
  readonly note: string | null;
}

export interface BackupsState {
  readonly folder: string;
  readonly keep: number;
  /** Null without a schedule. */
  readonly next: string | null;
  /** Newest first. */
  readonly backups: readonly BackupSummary[];
}

export interface Restore {
  readonly at: string;
  readonly backupAt: string;
  /** False where the restore was meant to undo work, which then only goes to the inbox. */
  readonly isReplaying: boolean;
  /** Whether every outside effect of the queue waits, and not only those that may be repeats. */
  readonly isWithholding: boolean;
}

/** A run that was stopped just before it reached outside. */
export interface WithheldRun {
  readonly id: string;
  readonly label: string;
  readonly createdAt: string;
  readonly type: string | null;
  readonly document: string | null;
}

/** A command that was given back waits for earlier work, would call out, or is now refused. */
export type Obstacle = 'earlier' | 'call' | 'refused';

export interface ParkedReplay {
  readonly id: string;
  readonly user: string;
  readonly at: string;
  readonly title: string;
  readonly obstacle: Obstacle;
  readonly reason: string;
}

/** A document as a device had it, with changes that no replay has brought back. */
export interface Stray {
  readonly user: string;
  readonly document: Document;
  readonly isMissing: boolean;
}

/** What a restore leaves for an admin. Each list holds only its first items. */
export interface RestoreState {
  readonly restore: Restore | null;
  readonly runs: { readonly count: number; readonly first: readonly WithheldRun[] };
  readonly replays: { readonly count: number; readonly first: readonly ParkedReplay[] };
  readonly strays: readonly Stray[];
}
