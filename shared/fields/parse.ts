import { linesOf, type Json, type Line, type Values } from '../model/document';
import type { Limits } from '../model/limits';
import { Refusal } from '../model/problem';
import type { Field } from './field';
import { typeOfField } from './registry';
import { BadValue } from './field-type';

export interface Parsing {
  readonly timezone: string;
  readonly limits: Limits;
  /** An id for a line that came without one. */
  newLineId(): string;
}

/** Turns values from outside into their stored form. What is not mentioned stays unmentioned. */
export function parseValues(
  fields: ReadonlyMap<string, Field>,
  input: Readonly<Values>,
  parsing: Parsing,
): Values {
  const values: Values = {};
  for (const [name, value] of Object.entries(input)) {
    const field = fields.get(name);
    if (!field) throw new Refusal('invalid', `There is no field named "${name}".`, { field: name });
    values[name] = parseValue(field, value, parsing);
  }
  return values;
}

export function parseValue(field: Field, input: Json, parsing: Parsing): Json {
  if (input === null || input === '') return null;
  try {
    const value = typeOfField(field).parse(input, field, parsing.timezone);
    if (!field.columns) return value;
    checkLineCount(field, value, parsing.limits);
    return parseLines(field.columns, linesOf(value), parsing);
  } catch (error) {
    if (!(error instanceof BadValue)) throw error;
    throw new Refusal('invalid', `${field.label} ${error.message}.`, { field: field.path });
  }
}

function parseLines(
  columns: ReadonlyMap<string, Field>,
  lines: readonly Line[],
  parsing: Parsing,
): Line[] | null {
  if (lines.length === 0) return null;
  return lines.map(({ _id, ...values }) => ({
    _id: _id ?? parsing.newLineId(),
    ...parseValues(columns, values, parsing),
  }));
}

export function checkLineCount(field: Field, value: Json | undefined, limits: Limits): void {
  if (linesOf(value).length <= limits.lines) return;
  const message = `${field.label} may hold at most ${limits.lines} lines.`;
  throw new Refusal('too_large', message, { field: field.path });
}
