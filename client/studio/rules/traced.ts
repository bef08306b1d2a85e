import type { JsonObject } from '#shared/draft/cells';
import { textAt } from '#shared/draft/read';
import { idOf } from '#shared/draft/tree';
import type { TraceRecord, TraceStep } from '#shared/engine/trace';
import type { CrawlEvent } from '#shared/model/job';
import { treeOf, type Branch as Step } from '../../admin/runs/trace-tree';
import { nodesAt, usedBy } from '../nodes';
import { branchesOf } from './branches';
import { typeOf } from './catalogue';

/**
 * The step of each rule that a test reached, by id. A trace knows rules only by kind and label, so
 * where two branches could each have made its steps, neither is marked.
 */
export function stepsByRule(
  file: JsonObject,
  rules: readonly JsonObject[],
  trace: TraceRecord | undefined,
  event?: CrawlEvent,
): Map<string, TraceStep> {
  const found = new Map<string, TraceStep>();

  function follow(lists: readonly (readonly JsonObject[])[], steps: readonly Step[]): void {
    const own = steps.filter(({ step }) => step.rule !== undefined);
    // A loop goes through its list again and again.
    const fitting = lists.filter((list) =>
      own.every(({ step }, at) => made(list[at % list.length], step)),
    );
    const [list] = fitting;
    if (!list || fitting.length > 1) return;
    own.forEach(({ step, inner }, at) => {
      const rule = list[at % list.length] ?? {};
      const used = usedBy(file, rule);
      if (step.state !== 'skipped' || !found.has(idOf(rule))) found.set(idOf(rule), step);
      follow(used ? [nodesAt(used, 'rules')] : branchesOf(rule).map((it) => it.rules), inner);
    });
  }

  const trees = treeOf(trace?.steps ?? []).filter(({ step }) => step.state !== 'skipped');
  const passes = event ? passesThrough(event, trace) : trees.slice(0, 1);
  for (const { inner } of passes) follow([rules], inner);
  return found;
}

/** An item goes through an event once, and each of its sub jobs may go through it again. */
export function passesThrough(event: CrawlEvent, trace: TraceRecord | undefined): Step[] {
  return treeOf(trace?.steps ?? []).filter(({ step }) => step.label.endsWith(`: ${event}`));
}

function made(rule: JsonObject | undefined, step: TraceStep): boolean {
  if (!rule || rule.rule !== step.rule) return false;
  return step.label === (textAt(rule, 'label').trim() || typeOf(rule)?.label);
}
