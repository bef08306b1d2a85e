import { charged, elementwise, type Evaluator } from '../evaluation';
import type { NodeOf } from '../syntax/tree';
import { isEmpty } from '../values';
import { type FunctionDefinition, isElementwise, Operands, parameterKind } from './definition';
import { functionFor } from './registry';

export function compileCall(node: NodeOf<'call'>, operands: readonly Evaluator[]): Evaluator {
  const definition = functionFor(node);
  if (isElementwise(definition)) return compileElementwise(definition, operands);

  return (evaluation) => {
    const { scope, budget } = evaluation;
    const given = new Operands(
      operands.length,
      (index) => operands[index]?.(evaluation) ?? null,
      scope.timezone,
    );
    return charged(definition.run(given, evaluation), budget);
  };
}

function compileElementwise(
  definition: FunctionDefinition,
  operands: readonly Evaluator[],
): Evaluator {
  const isDate = operands.map((_operand, index) => parameterKind(definition, index) === 'date');

  return (evaluation) => {
    const values = operands.map((operand) => operand(evaluation));
    evaluation.yieldedDate = isDate.includes(true);
    return elementwise(values, evaluation.budget, (row) => {
      if (row.some((value, index) => isDate[index] && isEmpty(value))) return null;
      const zone = evaluation.scope.timezone;
      const given = new Operands(row.length, (index) => row[index] ?? null, zone);
      return definition.run(given, evaluation);
    });
  };
}
