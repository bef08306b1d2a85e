import { deepEqual } from 'fast-equals';
import type { Clash, Message } from '../model/command';
import type { Document } from '../model/document';
import type { Problem } from '../model/problem';
import type { Run } from './run';
import { namesChanged } from './save';

/** A create has no `before`, and a delete no `after`. */
export interface Write {
  readonly id: string;
  readonly before: Document | null;
  readonly after: Document | null;
}

export interface Outcome {
  /** Only a device is ever `undecided`: its writes are then the part that is certain. */
  readonly state: 'applied' | 'refused' | 'failed' | 'undecided';
  readonly problem?: Problem;
  readonly writes: readonly Write[];
  /** The last number given out by each sequence that was used. */
  readonly numbers: ReadonlyMap<string, number>;
  readonly messages: readonly Message[];
  readonly clashes: readonly Clash[];
}

export function refused(problem: Problem): Outcome {
  return { state: 'refused', problem, writes: [], numbers: new Map(), messages: [], clashes: [] };
}

export function outcomeOf(run: Run, more: Pick<Outcome, 'state'> & Partial<Outcome>): Outcome {
  const { workspace, messages } = run;
  const writes = [...workspace.savedIds()].flatMap((id) => writeOf(run, id) ?? []);
  return { writes, numbers: workspace.numbers, messages, clashes: [], ...more };
}

function writeOf(run: Run, id: string): Write | undefined {
  const before = run.workspace.stored(id);
  const after = run.workspace.saved(id);
  if (!after) return before ? { id, before, after } : undefined;

  if (before && namesChanged(before, after).length === 0) {
    // New members change who sees a document, but not the document: they make no version.
    if (deepEqual(before.members, after.members)) return undefined;
    return { id, before, after: { ...before, members: after.members } };
  }
  // Versions are the server's to give: a device's copy goes on naming the last confirmed one.
  const version = run.host.blindSpots ? after.version : after.version + 1;
  return { id, before, after: { ...after, version, updatedAt: run.host.now } };
}
