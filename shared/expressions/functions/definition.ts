import type Big from 'big.js';
import { asInteger, asMoment, asNumber } from '../convert';
import type { Moment } from '../dates';
import type { Evaluation } from '../evaluation';
import { MAX_NESTING } from '../limits';
import type { Root } from '../roots';
import { isEmpty, toText, type Value } from '../values';

/**
 * A function that takes only `number`, `text` and `date` applies to lists item by item, and is
 * empty when a date is. `numbers` and `any` take lists whole.
 */
export type ParameterKind = 'number' | 'text' | 'date' | 'condition' | 'numbers' | 'any';

export interface FunctionDefinition {
  readonly name: string;
  /** In order. A name that ends in `?` may be left out, and one that ends in `…` repeated. */
  readonly parameters: Readonly<Record<string, ParameterKind>>;
  /** `operand` is the kind of its `any` values, and `item` the kind of their items. */
  readonly returns:
    'number' | 'text' | 'boolean' | 'date' | 'datetime' | 'list' | 'operand' | 'item';
  readonly summary: string;
  /** A source and its result as text, at 08:00 UTC on 3 April 2027 in Amsterdam. */
  readonly example: readonly [source: string, result: string];
  /** What it depends on, beside its operands. */
  readonly root?: Root;
  run(operands: Operands, evaluation: Evaluation): Value;
}

export function signature({ name, parameters }: FunctionDefinition): string {
  const names = Object.keys(parameters).map((key) => key.replace(/(.*)\?$/, '[$1]'));
  return `${name}(${names.join(', ')})`;
}

/** The last parameter stands for any that follow it. */
export function parameterKind(
  { parameters }: FunctionDefinition,
  index: number,
): ParameterKind | undefined {
  const kinds = Object.values(parameters);
  return kinds[index] ?? kinds.at(-1);
}

export function isElementwise({ parameters }: FunctionDefinition): boolean {
  return Object.values(parameters).every((kind) => ['number', 'text', 'date'].includes(kind));
}

/** The values given to a call. Each is evaluated when it is asked for, so ask once. */
export class Operands {
  constructor(
    readonly count: number,
    readonly value: (index: number) => Value,
    readonly zone: string,
  ) {}

  number(index: number): Big {
    return asNumber(this.value(index));
  }

  integer(index: number, fallback = 0): number {
    return index < this.count ? asInteger(this.value(index)) : fallback;
  }

  text(index: number, fallback = ''): string {
    return index < this.count ? toText(this.value(index)) : fallback;
  }

  moment(index: number): Moment {
    return asMoment(this.value(index), this.zone);
  }

  /** The values that are not empty, with lists opened up. */
  filled(): Value[] {
    const values: unknown[] = Array.from({ length: this.count }, (_, index) => this.value(index));
    return (values.flat(2 * MAX_NESTING) as Value[]).filter((value) => !isEmpty(value));
  }
}
