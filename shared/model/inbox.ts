import type { Clash, Command } from './command';
import type { Problem } from './problem';

/** Work that the server could not take whole, kept until a person settles it (G1). */
export interface InboxEntry {
  readonly id: string;
  /** Who sent the command. */
  readonly user: string;
  readonly at: string;
  /** Orders entries by arrival. */
  readonly position: number;
  readonly command: Command;
  /** With `stale`: the version up to which the problem lists what others changed. */
  readonly version?: number;
  /** Why the command was refused or failed. Left out where it applied but for `clashes`. */
  readonly problem?: Problem;
  readonly clashes: readonly Clash[];
  /** As in its verdict, so that any of the user's devices can give the entry back. */
  readonly stamp?: string;
}
