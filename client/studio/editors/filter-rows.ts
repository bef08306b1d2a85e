import { ExpressionError, type Span } from '#shared/expressions/errors';
import type { ValueKind } from '#shared/expressions/scope';
import { parse } from '#shared/expressions/syntax/parse';
import { quoted } from '#shared/expressions/syntax/quoted';
import { literalText, type Node } from '#shared/expressions/syntax/tree';
import { FILTER_PROPERTIES, operand } from '#shared/filters/filter';
import type { DocumentType } from '#shared/model/app';
import { labelOf } from '#shared/model/names';
import { translate } from '../../language/translate.svelte';
import { bare, comparisonSource } from './spelling';

export interface FilterField {
  readonly name: string;
  readonly label: string;
  readonly kind: ValueKind;
  readonly options?: readonly { name: string; label: string }[];
}

/** One condition of a filter, as the builder shows it. */
export interface Row {
  readonly field: string;
  readonly operator: string;
  /** Plain values: one, or for `in` any number. */
  readonly values: readonly string[];
  /** An expression that stands in place of the values. */
  readonly formula?: string;
}

export interface Conditions {
  readonly join: 'and' | 'or';
  readonly rows: readonly Row[];
}

const NUMBER = /^-?\d+(\.\d+)?$/;
const EQUALITY = /* text */ { '=': 'is', '<>': 'is not' };
const EMPTINESS = { empty: 'is empty', filled: 'is not empty' };
const AMOUNTS = {
  '>': 'is more than',
  '>=': 'is at least',
  '<': 'is less than',
  '<=': 'is at most',
};
const TIMES = {
  '<': 'is before',
  '<=': 'is on or before',
  '>': 'is after',
  '>=': 'is on or after',
};

const OPERATORS: Record<ValueKind, Record<string, string>> = {
  text: { ...EQUALITY, contains: /* text */ 'contains', startswith: 'starts with' },
  integer: { ...EQUALITY, ...AMOUNTS },
  decimal: { ...EQUALITY, ...AMOUNTS },
  date: { ...EQUALITY, ...TIMES },
  datetime: { ...EQUALITY, ...TIMES },
  boolean: EQUALITY,
  lines: {},
  object: {},
};

export function filterFields(type: DocumentType): FilterField[] {
  const options = [...type.statuses.values()];
  const others = FILTER_PROPERTIES.filter(({ key }) => key !== 'status');
  return [
    { name: 'status', label: 'Status', kind: 'text', options },
    ...type.fields.values(),
    ...others.map(({ path, key, kind }) => ({
      name: path,
      label: translate(labelOf({ name: key })),
      kind,
    })),
  ];
}

/** Labels by operator. */
export function operatorsFor({ kind, options }: FilterField): Record<string, string> {
  return { ...(options ? { ...EQUALITY, in: 'is one of' } : OPERATORS[kind]), ...EMPTINESS };
}

export function takesValue({ operator }: Row): boolean {
  return !(operator in EMPTINESS);
}

export function blankRow(field: FilterField): Row {
  const [operator = 'empty'] = Object.keys(operatorsFor(field));
  const value = field.kind === 'boolean' ? 'TRUE' : (field.options?.[0]?.name ?? '');
  return { field: field.name, operator, values: [value] };
}

export function sourceOf({ join, rows }: Conditions, type: DocumentType): string {
  return rows.map((row) => rowSource(row, type)).join(` ${join.toUpperCase()} `);
}

function rowSource(row: Row, type: DocumentType): string {
  const { field, operator, values, formula } = row;
  if (!takesValue(row)) return comparisonSource(field, operator === 'empty' ? '=' : '<>', 'NULL');
  if (operator === 'in') return `${bare(field)} IN [${values.map(quoted).join(', ')}]`;
  const [value = ''] = values;
  // A blank would mean "is empty", and be published unnoticed. An empty formula is a fault.
  if (formula !== undefined || value === '') {
    return comparisonSource(field, operator, `{{${formula ?? ''}}}`);
  }
  const isBare = spellsItself(value, operand(type, field)?.kind);
  return comparisonSource(field, operator, isBare ? value : quoted(value));
}

function spellsItself(text: string, kind: ValueKind | undefined): boolean {
  if (kind === 'boolean') return /^(TRUE|FALSE)$/.test(text);
  return (kind === 'integer' || kind === 'decimal') && NUMBER.test(text);
}

/** Undefined for a filter that rows cannot show. */
export function conditionsOf(source: string, type: DocumentType): Conditions | undefined {
  if (source.trim() === '') return { join: 'and', rows: [] };
  try {
    const top = parse(source, 'filter');
    const nodes = top.kind === 'and' || top.kind === 'or' ? top.operands : [top];
    const rows = nodes.flatMap((node) => rowOf(node, source, type) ?? []);
    return rows.length < nodes.length
      ? undefined
      : { join: top.kind === 'or' ? 'or' : 'and', rows };
  } catch (error) {
    if (error instanceof ExpressionError) return undefined;
    throw error;
  }
}

function partsOf(node: Node): [operator: string, left?: Node, right?: Node] {
  if (node.kind === 'comparison') return [node.comparator, node.left, node.right];
  if (node.kind === 'in') return ['in', node.left, node.right];
  const isSearch = node.kind === 'call' && node.operands.length === 2;
  return isSearch ? [node.name.toLowerCase(), node.operands[0], node.operands[1]] : [''];
}

function rowOf(node: Node, source: string, type: DocumentType): Row | undefined {
  const [operator, left, right] = partsOf(node);
  const name = left?.kind === 'name' ? operand(type, left.name)?.field : undefined;
  const field = filterFields(type).find((it) => it.name === name);
  if (!field || !right || right.kind === 'name') return undefined;

  const row = { field: field.name, operator, values: [] };
  const isEmpty = (right.kind === 'literal' && right.value === null) || literalText(right) === '';
  if (isEmpty && operator in EQUALITY) {
    return { ...row, operator: operator === '=' ? 'empty' : 'filled' };
  }
  if (!(operator in operatorsFor(field))) return undefined;

  const slice = ({ from, to }: Span): string => source.slice(from, to);
  const plain = (item: Node): string | undefined => {
    const text = slice(item).toUpperCase();
    return spellsItself(text, field.kind) ? text : literalText(item);
  };
  const items = operator === 'in' && right.kind === 'list' ? right.operands : [right];
  const values = items.flatMap((item) => plain(item) ?? []);
  if (values.length === items.length) return { ...row, values };
  if (operator === 'in') return undefined;

  const formula = slice(right.kind === 'binding' ? right.operand : right);
  // Throws for what only a filter can say.
  parse(formula, 'expression');
  return { ...row, formula };
}
