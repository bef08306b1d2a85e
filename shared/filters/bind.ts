import { compileNode } from '../expressions/compile';
import { asList } from '../expressions/convert';
import { at } from '../expressions/errors';
import { type Evaluation, startEvaluation } from '../expressions/evaluation';
import type { Scope, TypeShape } from '../expressions/scope';
import type { Node } from '../expressions/syntax/tree';
import { isEmpty, isTrue, type Value } from '../expressions/values';
import { compareWith, searchFor, within } from './conditions';
import { ALL, and, type Filter, NONE, not, or } from './filter';
import { type Plan, planFilter } from './plan';

/**
 * Evaluates all that a filter does not ask of each document. Values never become source text, so
 * they cannot change what the filter means. Throws an `ExpressionError`.
 */
export function bindFilter(source: string, type: TypeShape, scope: Scope): Filter {
  return bind(planFilter(source, type), startEvaluation(scope));
}

function bind(plan: Plan, evaluation: Evaluation): Filter {
  switch (plan.kind) {
    case 'and':
      return and(...bindUntil(NONE, plan.plans, evaluation));
    case 'or':
      return or(...bindUntil(ALL, plan.plans, evaluation));
    case 'not':
      return not(bind(plan.plan, evaluation));
    case 'constant':
      return isTrue(compileNode(plan.node)(evaluation)) ? ALL : NONE;
    case 'fields':
      return plan.comparison;
    case 'value':
      return bindValue(plan, evaluation);
  }
}

/** A key that an event or an item lacks must not select every document whose field is empty. */
function bindValue({ op, left, node }: Plan & { kind: 'value' }, evaluation: Evaluation): Filter {
  const value = compileNode(node)(evaluation);
  const zone = evaluation.scope.timezone;
  const isMissing = (it: Value): boolean => isEmpty(it) && !spellsEmpty(node);
  return at(node, () => {
    if (op === 'contains' || op === 'startsWith') return searchFor(left, op, value);
    if (op === 'in') {
      const given = asList(value).filter((it) => !isMissing(it));
      return within(left, given, zone);
    }
    if (isMissing(value)) return op === '<>' ? ALL : NONE;
    return compareWith(left, op, value, zone);
  });
}

/** Whether the filter itself says `NULL` or `""` here. */
function spellsEmpty(node: Node): boolean {
  if (node.kind === 'literal') return isEmpty(node.value);
  if (node.kind === 'binding') return spellsEmpty(node.operand);
  return node.kind === 'list' && node.operands.some(spellsEmpty);
}

/** Stops at the part that settles the matter, as AND and OR do in an expression. */
function bindUntil(decisive: Filter, plans: readonly Plan[], evaluation: Evaluation): Filter[] {
  const filters = [];
  for (const plan of plans) {
    const filter = bind(plan, evaluation);
    if (filter === decisive) return [filter];
    filters.push(filter);
  }
  return filters;
}
