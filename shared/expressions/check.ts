import { type CheckContext, type Checked, Findings } from './checks/findings';
import { demand, infer } from './checks/infer';
import { shapeOfKind } from './checks/shapes';
import type { ValueKind } from './scope';
import { parse } from './syntax/parse';
import { parseTemplate } from './template';

export type { CheckContext, Checked, Problem, Read } from './checks/findings';
export type { Root } from './roots';

/** Finds what is wrong with an expression, and what it reads, without running it. */
export function checkExpression(
  source: string,
  context: CheckContext,
  expected?: ValueKind,
): Checked {
  const findings = new Findings(context);
  findings.attempt(() => {
    const result = infer(parse(source, 'expression'), findings);
    if (expected) demand(result, shapeOfKind(expected), findings);
  });
  return findings.checked;
}

export function checkTemplate(source: string, context: CheckContext): Checked {
  const findings = new Findings(context);
  for (const part of findings.attempt(() => parseTemplate(source)) ?? []) {
    if (typeof part !== 'string') infer(part, findings);
  }
  return findings.checked;
}
