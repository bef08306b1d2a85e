import type { Values } from './document';
import type { RunState, RunSummary } from './run';
import type { ConnectionKind, SqlRequest } from './sql-trigger';

/** As Bizweaver numbers them, for monitoring that was written against it. */
export const REQUEST_CODES: Record<RunState, number> = {
  pending: 0,
  sent: 1,
  cancelled: 3,
  completed: 4,
  error: 4,
};

export interface RequestSummary extends RunSummary {
  readonly code: number;
  readonly request: SqlRequest;
  readonly parameters: Values;
}

export const INSTALL_STATES = ['waiting', 'installed', 'damaged', 'removing'] as const;

/** How a published SQL trigger fares in its database. */
export interface SqlTriggerStatus {
  readonly id: string;
  readonly name: string;
  readonly label: string;
  readonly process: string;
  readonly connection: string;
  readonly table: string;
  readonly state: (typeof INSTALL_STATES)[number];
  /** Why it is not installed or removed yet, or what the damage is. */
  readonly problem: string | null;
  readonly enabled: boolean;
  /** How many changes became requests, and how many were cleared while it was disabled. */
  readonly queued: number;
  readonly skipped: number;
}

export interface ListenerHealth {
  readonly connection: string;
  readonly kind: ConnectionKind;
  /** Set during an outage. */
  readonly problem: string | null;
  readonly failingSince: string | null;
  readonly lastCopyAt: string | null;
}

export interface SqlTriggerOverview {
  readonly triggers: readonly SqlTriggerStatus[];
  readonly listeners: readonly ListenerHealth[];
}
