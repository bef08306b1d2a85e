import { ExpressionError, type Span } from '../expressions/errors';
import type { TypeShape } from '../expressions/scope';
import { suggestion } from '../expressions/suggest';
import { FILTER_PROPERTIES, type Operand, operand } from './filter';

/** The operand that a filter or sort names. Throws if there is none. */
export function operandNamed(type: TypeShape, name: string, span: Span): Operand {
  const found = operand(type, name);
  if (found) return found;
  const known = [...type.fields.keys(), ...FILTER_PROPERTIES.map(({ path }) => path)];
  const advice = suggestion(name, known) || ' If it is meant as text, put it in quotes.';
  throw new ExpressionError(`The type "${type.name}" has no field "${name}".${advice}`, span);
}

export function isStructured({ kind }: Operand): boolean {
  return kind === 'lines' || kind === 'object';
}

export function onlyEmptiness({ field }: Operand, span?: Span): ExpressionError {
  const message = `A filter can only test whether "${field}" is empty, as in ${field} = NULL.`;
  return new ExpressionError(message, span);
}
