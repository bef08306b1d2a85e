import type { Change } from './change';

/** One committed version of a document. */
export interface HistoryEntry {
  readonly version: number;
  readonly kind: 'create' | 'update' | 'delete';
  readonly user: string;
  /** When the change reached the server. Order comes from `version`, never from a clock. */
  readonly at: string;
  /** What the device's clock said when its user made the change. */
  readonly deviceTime?: string;
  /** Milliseconds by which that clock ran ahead (or, below zero, behind), if noticeably. */
  readonly clockError?: number;
  readonly device?: string;
  /** The label of the action, trigger or publication that made the change. */
  readonly cause?: string;
  readonly action?: string;
  readonly status?: { readonly old: string | null; readonly new: string };
  readonly changes: readonly Change[];
}
