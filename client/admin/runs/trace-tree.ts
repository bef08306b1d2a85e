import type { TraceStep } from '#shared/engine/trace';

export interface Branch {
  readonly step: TraceStep;
  /** A failure passes up through every step around it, and is told only where it began. */
  reason?: string;
  readonly inner: Branch[];
}

export function treeOf(steps: readonly TraceStep[]): Branch[] {
  const roots: Branch[] = [];
  const open: Branch[] = [];
  for (const step of steps) {
    while ((open.at(-1)?.step.depth ?? -1) >= step.depth) open.pop();
    const parent = open.at(-1);
    if (step.state === 'failed' && parent && parent.reason === step.reason) delete parent.reason;
    const branch = { step, reason: step.reason, inner: [] };
    (parent?.inner ?? roots).push(branch);
    open.push(branch);
  }
  return roots;
}
