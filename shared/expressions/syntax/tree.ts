import type { ArithmeticOperator } from '../arithmetic';
import type { Comparator } from '../compare';
import type { Span } from '../errors';
import type { NamedRoot, Section } from '../roots';
import type { Value } from '../values';

export type Node = Span &
  (
    | { readonly kind: 'literal'; readonly value: Value }
    /** A bare name, which in a filter is a field. */
    | { readonly kind: 'name'; readonly name: string }
    | { readonly kind: 'path'; readonly root: NamedRoot; readonly steps: readonly Step[] }
    | { readonly kind: 'call'; readonly name: string; readonly operands: readonly Node[] }
    | { readonly kind: 'list' | 'join' | 'and' | 'or'; readonly operands: readonly Node[] }
    | { readonly kind: 'not' | 'binding'; readonly operand: Node }
    | { readonly kind: 'arithmetic'; readonly first: Node; readonly rest: readonly Term[] }
    | { readonly kind: 'in'; readonly left: Node; readonly right: Node }
    | {
        readonly kind: 'comparison';
        readonly comparator: Comparator;
        readonly left: Node;
        readonly right: Node;
      }
  );

export type NodeOf<Kind extends Node['kind']> = Node & { readonly kind: Kind };

export interface Term {
  readonly operator: ArithmeticOperator;
  readonly operand: Node;
}

export type Step = Span &
  (
    | { readonly kind: 'each' }
    | { readonly kind: 'index'; readonly key: Node }
    /** `.F["total"]`. The name is fixed, so that publishing knows every field that is read. */
    | { readonly kind: 'section'; readonly section: Section; readonly name: string }
  );

/** The text of a node that is only quoted text. */
export function literalText(node: Node): string | undefined {
  return node.kind === 'literal' && typeof node.value === 'string' ? node.value : undefined;
}

/** The column that the steps after `L["items"]` go on to read, as in `[*].F["price"]`. */
export function columnAfter(steps: readonly Step[], position: number): string | undefined {
  const column = steps[position + 2];
  const picksLines = steps[position + 1]?.kind !== 'section';
  return picksLines && column?.kind === 'section' ? column.name : undefined;
}
