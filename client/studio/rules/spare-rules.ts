import { deepEqual } from 'fast-equals';
import type { Draft } from '#shared/draft/draft';
import { SPARE } from '#shared/model/pipeline';
import { nodesAt, rulesUnder } from '../nodes';

/** Takes a rule out of its tree, and keeps it in a pipeline's library unless that has it already. */
export function keepSpare(draft: Draft, id: string, pipeline: string): void {
  const [rule, owner = {}] = [draft.node(id), draft.node(pipeline)];
  const isUsedElsewhere =
    rule?.rule === 'namedRule' &&
    rulesUnder(owner).some((it) => it !== rule && it.rule === rule.rule && it.name === rule.name);
  if (isUsedElsewhere || nodesAt(owner, SPARE).some((it) => deepEqual(it, rule))) draft.remove(id);
  else draft.move(id, { parent: pipeline, list: SPARE });
}
