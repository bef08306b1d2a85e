import { type CheckContext, type Checked, Findings } from '../expressions/checks/findings';
import { checkCondition, demand, infer, single } from '../expressions/checks/infer';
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
  const wanted = shapeOfKind(left.kind);
  if (op === 'in') {
    for (const item of node.kind === 'list' ? node.operands : [node]) {
      demand(single(infer(item, findings)), wanted, findings);
    }
    return;
  }
  const given = infer(node, findings);
  if (given.shape.kind === 'unknown') return;
  if (isStructured(left)) {
    findings.report(onlyEmptiness(left).message, node);
  } else if (given.shape.kind === 'list') {
    findings.report(`To compare "${left.field}" with a list, use IN.`, node);
  } else {
    demand(given, wanted, findings);
  }
}
