import { ExpressionError } from '../errors';
import { suggestion } from '../suggest';
import type { NodeOf } from '../syntax/tree';
import { DATE_FUNCTIONS } from './dates';
import { type FunctionDefinition, signature } from './definition';
import { FORMAT_FUNCTIONS } from './format';
import { LIST_FUNCTIONS } from './lists';
import { LOGIC_FUNCTIONS } from './logic';
import { NUMBER_FUNCTIONS } from './numbers';
import { TEXT_FUNCTIONS } from './text';

/** Every function, under the headings of the reference. */
export const FUNCTION_GROUPS: Readonly<Record<string, readonly FunctionDefinition[]>> =
  /* text keys */ {
    Logic: LOGIC_FUNCTIONS,
    Numbers: NUMBER_FUNCTIONS,
    Lists: LIST_FUNCTIONS,
    Text: [...TEXT_FUNCTIONS, ...FORMAT_FUNCTIONS],
    Dates: DATE_FUNCTIONS,
  };

export const FUNCTIONS: ReadonlyMap<string, FunctionDefinition> = new Map(
  Object.values(FUNCTION_GROUPS).flatMap((group) => group.map((it) => [it.name, it] as const)),
);

/** The function that a call names. Throws if there is none, or the count of values is wrong. */
export function functionFor(call: NodeOf<'call'>): FunctionDefinition {
  const definition = FUNCTIONS.get(call.name);
  if (!definition) {
    const advice = suggestion(call.name, FUNCTIONS.keys());
    throw new ExpressionError(`There is no function ${call.name}.${advice}`, call);
  }
  const names = Object.keys(definition.parameters);
  const least = names.filter((name) => !name.endsWith('?')).length;
  const most = names.at(-1)?.endsWith('…') ? Infinity : names.length;
  const given = call.operands.length;
  if (given < least || given > most) {
    const fault = given < least ? 'too few' : 'too many';
    const message = `${call.name} has ${fault} values. Write ${signature(definition)}.`;
    throw new ExpressionError(message, call);
  }
  return definition;
}
