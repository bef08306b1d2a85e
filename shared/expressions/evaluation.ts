import { ExpressionError } from './errors';
import { Budget, OPERATION_COST, READ_COST } from './limits';
import type { Scope } from './scope';
import type { Value } from './values';

/** The state of evaluating one expression, template or filter. */
export interface Evaluation {
  readonly scope: Scope;
  readonly budget: Budget;
  /**
   * Whether the latest value came from a date field or a date function. An empty value does not
   * tell, and arithmetic must know: an empty number plus 3 is 3, an empty date plus 3 is empty.
   */
  yieldedDate: boolean;
}

export type Evaluator = (evaluation: Evaluation) => Value;

export function startEvaluation(scope: Scope): Evaluation {
  return { scope, budget: new Budget(), yieldedDate: false };
}

/** Charges for a result that an operator or function has just made. */
export function charged(result: Value, budget: Budget): Value {
  budget.spend(OPERATION_COST);
  if (typeof result === 'string') budget.spend(result.length);
  if (Array.isArray(result)) budget.spend(result.length * READ_COST);
  return result;
}

/** Applies `operation` to single values, or to each position of the lists among them. */
export function elementwise(
  operands: readonly Value[],
  budget: Budget,
  operation: (operands: readonly Value[]) => Value,
): Value {
  const lists = operands.filter((operand) => Array.isArray(operand));
  const [first] = lists;
  if (!first) {
    for (const operand of operands) budget.spend(typeof operand === 'string' ? operand.length : 0);
    return charged(operation(operands), budget);
  }

  assertSameLength(lists);
  return first.map((_item, index) => {
    const row = operands.map((operand) => (Array.isArray(operand) ? operand[index] : operand));
    return elementwise(row as Value[], budget, operation);
  });
}

export function assertSameLength(lists: readonly Value[][]): void {
  if (lists.some((list) => list.length !== lists[0]?.length)) {
    throw new ExpressionError('Lists that are combined item by item must be equally long.');
  }
}
