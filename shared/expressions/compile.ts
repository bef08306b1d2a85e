import { ARITHMETIC } from './arithmetic';
import { cachedBySource } from './cache';
import { areEqual, compare } from './compare';
import { asList } from './convert';
import { at, ExpressionError } from './errors';
import { elementwise, type Evaluation, type Evaluator, startEvaluation } from './evaluation';
import { compileCall } from './functions/call';
import { compilePath } from './paths';
import type { Scope } from './scope';
import { parse } from './syntax/parse';
import type { Node, NodeOf } from './syntax/tree';
import { joinTexts } from './text';
import { isEmpty, isTrue, toText, type Value } from './values';

export interface Expression {
  /** Throws an `ExpressionError` on a fault, such as division by zero. */
  evaluate(scope: Scope): Value;
}

/** Throws an `ExpressionError` if the source cannot be read. */
export const compileExpression = cachedBySource((source): Expression => {
  const evaluator = compileNode(parse(source, 'expression'));
  return { evaluate: (scope) => evaluator(startEvaluation(scope)) };
});

/** Compiles a node to a closure whose faults point at the node. */
export function compileNode(node: Node): Evaluator {
  const evaluator = at(node, () => compileBare(node));
  if (node.kind === 'literal') return evaluator;
  return (evaluation) => at(node, () => evaluator(evaluation));
}

function compileBare(node: Node): Evaluator {
  switch (node.kind) {
    case 'literal':
      return () => node.value;
    case 'name':
      throw new ExpressionError(`The field ${node.name} cannot be used here.`);
    case 'binding':
      return compileNode(node.operand);
    case 'path':
      return compilePath(node, compileNode);
    case 'call':
      return compileCall(node, node.operands.map(compileNode));
    case 'arithmetic':
      return compileArithmetic(node);
    case 'join':
      return compileJoin(node.operands.map(compileNode));
    case 'list': {
      const items = node.operands.map(compileNode);
      return (evaluation) => items.map((item) => item(evaluation));
    }
    case 'and': {
      const conditions = node.operands.map(compileNode);
      return (evaluation) => conditions.every((condition) => isTrue(condition(evaluation)));
    }
    case 'or': {
      const conditions = node.operands.map(compileNode);
      return (evaluation) => conditions.some((condition) => isTrue(condition(evaluation)));
    }
    case 'not': {
      const condition = compileNode(node.operand);
      return (evaluation) => !isTrue(condition(evaluation));
    }
    case 'comparison': {
      const [left, right] = [compileNode(node.left), compileNode(node.right)];
      return (evaluation) =>
        compare(left(evaluation), node.comparator, right(evaluation), evaluation.scope.timezone);
    }
    case 'in': {
      const [left, right] = [compileNode(node.left), compileNode(node.right)];
      return (evaluation) => {
        const value = left(evaluation);
        const zone = evaluation.scope.timezone;
        return asList(right(evaluation)).some((item) => areEqual(value, item, zone));
      };
    }
  }
}

function compileJoin(parts: readonly Evaluator[]): Evaluator {
  return (evaluation) => {
    const values = parts.map((part) => part(evaluation));
    return elementwise(values, evaluation.budget, (row) => joinTexts(row.map(toText)));
  };
}

function compileArithmetic(node: NodeOf<'arithmetic'>): Evaluator {
  const first = compileNode(node.first);
  const terms = node.rest.map(({ operator, operand }) => ({
    operation: ARITHMETIC[operator],
    operand: compileNode(operand),
  }));

  return (evaluation) => {
    let [result, hasDate] = evaluateOperand(first, evaluation);
    for (const { operation, operand } of terms) {
      const [value, isDate] = evaluateOperand(operand, evaluation);
      result = elementwise([result, value], evaluation.budget, ([left = null, right = null]) => {
        const lacksDate = (hasDate && isEmpty(left)) || (isDate && isEmpty(right));
        return lacksDate ? null : operation(left, right, evaluation);
      });
      hasDate ||= isDate;
    }
    evaluation.yieldedDate = hasDate;
    return result;
  };
}

function evaluateOperand(operand: Evaluator, evaluation: Evaluation): [Value, isDate: boolean] {
  evaluation.yieldedDate = false;
  const value = operand(evaluation);
  return [value, evaluation.yieldedDate];
}
