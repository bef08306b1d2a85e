import type { ArithmeticOperator } from '../arithmetic';
import { incomparable } from '../compare';
import { spelledBoolean, spelledMoment, spelledNumber } from '../convert';
import { at } from '../errors';
import { type FunctionDefinition, isElementwise, parameterKind } from '../functions/definition';
import { functionFor } from '../functions/registry';
import { literalText, type Node, type NodeOf } from '../syntax/tree';
import { isEmpty, isNumber, type Value } from '../values';
import type { Findings } from './findings';
import { pathShape } from './paths';
import {
  areComparable,
  BOOLEAN,
  commonShape,
  converts,
  describeShape,
  isDated,
  itemOf,
  listOf,
  NUMBER,
  type Shape,
  TEXT,
  UNKNOWN,
} from './shapes';

const DATE: Shape = { kind: 'date' };

/** A node and what it yields. */
export interface Inferred {
  readonly node: Node;
  readonly shape: Shape;
}

/** Works out what a node yields, and reports what is wrong in it. */
export function infer(node: Node, findings: Findings): Inferred {
  return {
    node,
    shape: findings.attempt(() => at(node, () => shapeOf(node, findings))) ?? UNKNOWN,
  };
}

/** Reports a value that could never become what is wanted. */
export function demand(given: Inferred, wanted: Shape, findings: Findings): void {
  if (findings.attempt(() => at(given.node, () => fits(given, wanted))) ?? true) return;
  const message = `This must be ${describeShape(wanted)}, but it is ${describeShape(given.shape)}.`;
  findings.report(message + adviceFor(given, wanted), given.node);
}

function adviceFor({ node, shape }: Inferred, wanted: Shape): string {
  if (shape.kind === 'text' && wanted.kind === 'number' && !literalText(node)) {
    return ' VALUE() reads a number from text, and & joins texts.';
  }
  const mayBeUnquoted = node.kind === 'arithmetic' && node.first.kind === 'literal';
  return mayBeUnquoted && isDated(wanted) ? ' A fixed date goes in quotes: "2027-04-03".' : '';
}

/** Any single value can be a condition. A list would pass just by having items. */
export function checkCondition(node: Node, findings: Findings): void {
  const given = infer(node, findings);
  if (given.shape.kind === 'list') demand(given, BOOLEAN, findings);
}

function fits({ node, shape }: Inferred, wanted: Shape): boolean {
  const text = literalText(node);
  if (text && wanted.kind === 'number') return spelledNumber(text) !== undefined;
  if (text && wanted.kind === 'boolean') return spelledBoolean(text) !== undefined;
  if (text && isDated(wanted)) return spelledMoment(text, 'UTC') !== undefined;
  return converts(shape, wanted);
}

function shapeOf(node: Node, findings: Findings): Shape {
  const inferAll = (nodes: readonly Node[]): Inferred[] => nodes.map((it) => infer(it, findings));
  switch (node.kind) {
    case 'literal':
      return literalShape(node.value);
    case 'name':
      return UNKNOWN;
    case 'binding':
      return infer(node.operand, findings).shape;
    case 'path':
      inferAll(node.steps.flatMap((step) => (step.kind === 'index' ? step.key : [])));
      return pathShape(node, findings);
    case 'call':
      return callShape(node, inferAll(node.operands), findings);
    case 'list':
      return listOf(commonShape(inferAll(node.operands).map(({ shape }) => shape)));
    case 'join':
      return elementwise(inferAll(node.operands), TEXT);
    case 'arithmetic':
      return node.rest.reduce(
        (left, { operator, operand }) => {
          const right = infer(operand, findings);
          const shape = arithmeticShape(single(left), operator, single(right), findings);
          return { node, shape: elementwise([left, right], shape) };
        },
        infer(node.first, findings),
      ).shape;
    case 'and':
    case 'or':
      for (const operand of node.operands) checkCondition(operand, findings);
      return BOOLEAN;
    case 'not':
      checkCondition(node.operand, findings);
      return BOOLEAN;
    case 'comparison':
      checkComparable(infer(node.left, findings), infer(node.right, findings), findings);
      return BOOLEAN;
    case 'in':
      checkComparable(infer(node.left, findings), single(infer(node.right, findings)), findings);
      return BOOLEAN;
  }
}

function literalShape(value: Value): Shape {
  if (isEmpty(value)) return UNKNOWN;
  if (isNumber(value)) return NUMBER;
  return typeof value === 'boolean' ? BOOLEAN : TEXT;
}

export function single({ node, shape }: Inferred): Inferred {
  return { node, shape: itemOf(shape) };
}

function elementwise(operands: readonly Inferred[], result: Shape): Shape {
  if (operands.some(({ shape }) => shape.kind === 'list')) return listOf(result);
  return result;
}

export function checkComparable(left: Inferred, right: Inferred, findings: Findings): void {
  const kinds = [left.shape.kind, right.shape.kind];
  if (kinds.includes('unknown') || left.shape.kind === right.shape.kind) return;
  const span = { from: left.node.from, to: right.node.to };
  if (kinds.includes('list') && !kinds.includes('object')) {
    findings.report('A list cannot be compared with one value. Use IN or COUNTIF.', span);
  } else if (!areComparable(left.shape, right.shape)) {
    findings.report(incomparable(describeShape(left.shape), describeShape(right.shape)), span);
  } else if (!kinds.includes('document')) {
    if (literalText(left.node)) demand(left, right.shape, findings);
    if (literalText(right.node)) demand(right, left.shape, findings);
  }
}

function arithmeticShape(
  left: Inferred,
  operator: ArithmeticOperator,
  right: Inferred,
  findings: Findings,
): Shape {
  if (operator === '-' && isDated(right.shape)) {
    demand(left, DATE, findings);
    return NUMBER;
  }
  if (operator === '-' && isDated(left.shape) && fits(right, DATE)) return UNKNOWN;

  const isAdditive = operator === '+' || operator === '-';
  const date = isAdditive ? [left, right].find(({ shape }) => isDated(shape)) : undefined;
  if (isAdditive && !date && [left, right].some(mayBeDate)) return UNKNOWN;
  for (const operand of [left, right]) {
    if (operand !== date) demandNumber(operand, findings);
  }
  return date?.shape ?? NUMBER;
}

function mayBeDate(given: Inferred): boolean {
  return literalText(given.node) ? fits(given, DATE) : given.shape.kind === 'unknown';
}

function demandNumber(given: Inferred, findings: Findings): void {
  if (given.shape.kind !== 'boolean') demand(given, NUMBER, findings);
}

function callShape(call: NodeOf<'call'>, operands: Inferred[], findings: Findings): Shape {
  const definition = functionFor(call);
  if (definition.root) findings.use(definition.root, call);

  const alternatives: Shape[] = [];
  for (const [index, given] of operands.entries()) {
    const kind = parameterKind(definition, index);
    if (kind === 'number' || kind === 'numbers') demandNumber(single(given), findings);
    if (kind === 'date') demand(single(given), DATE, findings);
    if (kind === 'condition' && given.shape.kind === 'list') demand(given, BOOLEAN, findings);
    if (kind === 'any') alternatives.push(given.shape);
  }

  const shape = resultShape(definition.returns, alternatives);
  return isElementwise(definition) ? elementwise(operands, shape) : shape;
}

function resultShape(returns: FunctionDefinition['returns'], alternatives: Shape[]): Shape {
  switch (returns) {
    case 'operand':
      return commonShape(alternatives);
    case 'item':
      return commonShape(alternatives.map(itemOf));
    case 'list':
      return listOf(UNKNOWN);
    default:
      return { kind: returns };
  }
}
