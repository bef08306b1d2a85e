import type { FieldShape, TypeShape, ValueKind } from '../scope';

type Plain = 'unknown' | 'text' | 'number' | 'boolean' | 'date' | 'datetime' | 'object' | 'user';

/** What is known of a value before it exists. Anything may be done with an unknown one. */
export type Shape =
  | { readonly kind: Plain }
  | { readonly kind: 'list'; readonly item: Shape }
  | DocumentShape
  | { readonly kind: 'line'; readonly owner: DocumentShape; readonly field: FieldShape };

export interface DocumentShape {
  readonly kind: 'document';
  readonly type: TypeShape;
  /** The references that lead here from the running document, if that is where the path began. */
  readonly through?: readonly string[];
}

export const UNKNOWN: Shape = { kind: 'unknown' };
export const TEXT: Shape = { kind: 'text' };
export const NUMBER: Shape = { kind: 'number' };
export const BOOLEAN: Shape = { kind: 'boolean' };

const DESCRIPTIONS: Readonly<Record<Shape['kind'], string>> = {
  unknown: 'a value',
  text: 'text',
  number: 'a number',
  boolean: 'TRUE or FALSE',
  date: 'a date',
  datetime: 'a date and time',
  object: 'a structured value',
  user: 'a structured value',
  list: 'a list',
  document: 'a document',
  line: 'a line',
};

export function describeShape(shape: Shape): string {
  return DESCRIPTIONS[shape.kind];
}

export function shapeOfKind(kind: ValueKind): Shape {
  if (kind === 'integer' || kind === 'decimal') return NUMBER;
  return kind === 'lines' ? listOf(UNKNOWN) : { kind };
}

export function listOf(item: Shape): Shape {
  return { kind: 'list', item };
}

/** The shape of the single values in a list, or of a value that is not a list. */
export function itemOf(shape: Shape): Shape {
  return shape.kind === 'list' ? itemOf(shape.item) : shape;
}

export function isDated(shape: Shape): boolean {
  return shape.kind === 'date' || shape.kind === 'datetime';
}

/** The shape that alternatives share, if they do. */
export function commonShape(shapes: readonly Shape[]): Shape {
  const [first = UNKNOWN] = shapes;
  if (shapes.some((shape) => shape.kind !== first.kind)) return UNKNOWN;
  return first.kind === 'list' ? listOf(commonShape(shapes.map(itemOf))) : first;
}

/** Whether a value will do for what is wanted. Text in place of a number is taken for a slip. */
export function converts(shape: Shape, wanted: Shape): boolean {
  if (shape.kind === 'unknown' || wanted.kind === 'unknown') return true;
  if (shape.kind === wanted.kind || wanted.kind === 'text') return true;
  if (isDated(wanted)) return isDated(shape) || shape.kind === 'text';
  return wanted.kind === 'object' && (shape.kind === 'list' || shape.kind === 'text');
}

/** Text compares with whatever it spells. */
export function areComparable(left: Shape, right: Shape): boolean {
  return converts(left, right) || converts(right, left);
}
