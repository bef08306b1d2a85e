import { cachedBySource } from '../expressions/cache';
import type { Comparator } from '../expressions/compare';
import { ExpressionError, type Span } from '../expressions/errors';
import { functionFor } from '../expressions/functions/registry';
import type { TypeShape } from '../expressions/scope';
import { parse } from '../expressions/syntax/parse';
import type { Node, NodeOf } from '../expressions/syntax/tree';
import type { Value } from '../expressions/values';
import type { Comparison, Operand } from './filter';
import { isStructured, onlyEmptiness, operandNamed } from './operands';

/** A filter whose fields are known, and whose values are still expressions. */
export type Plan =
  | { readonly kind: 'and' | 'or'; readonly plans: readonly Plan[] }
  | { readonly kind: 'not'; readonly plan: Plan }
  /** A condition that names no field, and so holds of all documents or of none. */
  | { readonly kind: 'constant'; readonly node: Node }
  | { readonly kind: 'fields'; readonly comparison: Comparison & { right: Operand } }
  | {
      readonly kind: 'value';
      readonly op: Comparison['op'] | 'in';
      readonly left: Operand;
      readonly node: Node;
    };

/** Each comparison is work for every document, and a variable in SQL. */
const MAX_COMPARISONS = 2000;

const MIRRORED: Readonly<Record<Comparator, Comparator>> = {
  '=': '=',
  '<>': '<>',
  '<': '>',
  '<=': '>=',
  '>': '<',
  '>=': '<=',
};

const parseFilter = cachedBySource((source) => parse(source, 'filter'));

/** Separates what a filter asks of each document from what can be evaluated once. */
export function planFilter(source: string, type: TypeShape): Plan {
  if (source.trim() === '') return { kind: 'and', plans: [] };
  return new Planner(type).condition(parseFilter(source));
}

class Planner {
  #comparisons = 0;

  constructor(readonly type: TypeShape) {}

  condition(node: Node): Plan {
    if (!namesField(node)) return { kind: 'constant', node };
    switch (node.kind) {
      case 'and':
      case 'or':
        return { kind: node.kind, plans: node.operands.map((part) => this.condition(part)) };
      case 'not':
        return { kind: 'not', plan: this.condition(node.operand) };
      case 'comparison':
        return this.#comparison(node.left, node.comparator, node.right);
      case 'in':
        return this.#membership(node);
      case 'call':
        return this.#call(node);
      default:
        return this.#flag(node);
    }
  }

  #flag(node: Node): Plan {
    const { field, kind } = this.#field(node);
    if (kind === 'boolean') return this.#test(node, '=', literal(true, node));
    throw new ExpressionError(`Compare "${field}" with something, as in ${field} <> NULL.`, node);
  }

  #comparison(left: Node, comparator: Comparator, right: Node): Plan {
    if (namesField(left)) return this.#test(left, comparator, right);
    if (namesField(right)) return this.#test(right, MIRRORED[comparator], left);
    const span = { from: left.from, to: right.to };
    return { kind: 'constant', node: { ...span, kind: 'comparison', comparator, left, right } };
  }

  #membership({ left, right }: NodeOf<'in'>): Plan {
    if (!namesField(right)) return this.#test(left, 'in', right);
    const items = right.kind === 'list' ? right.operands : [right];
    return { kind: 'or', plans: items.map((item) => this.#comparison(left, '=', item)) };
  }

  #call(call: NodeOf<'call'>): Plan {
    const { name } = functionFor(call);
    const [first = call, second = literal(null, call)] = call.operands;
    if (name === 'ISBLANK') return this.#test(first, '=', second);
    if (name !== 'CONTAINS' && name !== 'STARTSWITH') throw calculation(call);
    if (!namesField(first) || this.#field(first).kind !== 'text') {
      throw new ExpressionError(`In a filter, ${name} takes a text field first.`, first);
    }
    return this.#test(first, name === 'CONTAINS' ? 'contains' : 'startsWith', second);
  }

  #test(field: Node, op: Comparison['op'] | 'in', other: Node): Plan {
    if (++this.#comparisons > MAX_COMPARISONS) {
      const message = 'A filter may make at most 2,000 comparisons. Use IN for a list of values.';
      throw new ExpressionError(message, field);
    }
    const left = this.#field(field);
    if (isStructured(left) && op !== '=' && op !== '<>') throw onlyEmptiness(left, field);
    if (op === 'in' || !namesField(other)) return { kind: 'value', op, left, node: other };

    const right = this.#field(other);
    if (isStructured(left)) throw onlyEmptiness(left, field);
    if (left.kind !== right.kind && !(isNumeric(left) && isNumeric(right))) {
      const message = `The fields "${left.field}" and "${right.field}" hold different kinds of value.`;
      throw new ExpressionError(message, { from: field.from, to: other.to });
    }
    return { kind: 'fields', comparison: { op, left, right } };
  }

  #field(node: Node): Operand {
    if (node.kind !== 'name') throw calculation(node);
    return operandNamed(this.type, node.name, node);
  }
}

function namesField(node: Node): boolean {
  switch (node.kind) {
    case 'name':
      return true;
    case 'literal':
    case 'path':
    case 'binding':
      return false;
    case 'not':
      return namesField(node.operand);
    case 'comparison':
    case 'in':
      return namesField(node.left) || namesField(node.right);
    case 'arithmetic':
      return namesField(node.first) || node.rest.some(({ operand }) => namesField(operand));
    default:
      return node.operands.some(namesField);
  }
}

function isNumeric({ kind }: Operand): boolean {
  return kind === 'integer' || kind === 'decimal';
}

function literal(value: Value, { from, to }: Span): Node {
  return { from, to, kind: 'literal', value };
}

function calculation(span: Span): ExpressionError {
  return new ExpressionError(
    'A filter cannot calculate with a field. Add a computed field, and filter on that.',
    span,
  );
}
