import { type CheckContext, type Checked, Findings } from '../expressions/checks/findings';
import { checkComparable, checkCondition, infer, single } from '../expressions/checks/infer';
import { shapeOfKind } from '../expressions/checks/shapes';
import type { TypeShape } from '../expressions/scope';
import { isStructured, onlyEmptiness } from './operands';
import { type Plan, planFilter } from './plan';

/**
 * Checks a filter on documents of `type`. `fields` are the operands that it compares; `context`
 * and `reads` concern the expressions that supply its values.
 */
export function checkFilter(
  source: string,
  type: TypeShape,
  context: CheckContext,
): Checked & { fields: string[] } {
  const findings = new Findings(context);
  const fields = findings.attempt(() => checkPlan(planFilter(source, type), findings));
  return { ...findings.checked, fields: [...new Set(fields)] };
}

/** Returns the fields that the plan compares. */
function checkPlan(plan: Plan, findings: Findings): string[] {
  switch (plan.kind) {
    case 'and':
    case 'or':
      return plan.plans.flatMap((part) => checkPlan(part, findings));
    case 'not':
      return checkPlan(plan.plan, findings);
    case 'constant':
      checkCondition(plan.node, findings);
      return [];
    case 'fields':
      return [plan.comparison.left.field, plan.comparison.right.field];
    case 'value':
      checkValue(plan, findings);
      return [plan.left.field];
  }
}

function checkValue({ op, left, node }: Plan & { kind: 'value' }, findings: Findings): void {
  const items = op === 'in' && node.kind === 'list' ? node.operands : [node];
  for (const item of items) {
    const given = infer(item, findings);
    if (isStructured(left) && given.shape.kind !== 'unknown') {
      findings.report(onlyEmptiness(left).message, item);
    } else {
      const name = { from: item.from, to: item.to, kind: 'name', name: left.field } as const;
      const field = { node: name, shape: shapeOfKind(left.kind) };
      checkComparable(field, op === 'in' ? single(given) : given, findings);
    }
  }
}
