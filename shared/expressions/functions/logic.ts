import { isEmpty, isTrue } from '../values';
import type { FunctionDefinition } from './definition';

export const LOGIC_FUNCTIONS: readonly FunctionDefinition[] = [
  {
    name: 'IF',
    parameters: { condition: 'condition', then: 'any', 'otherwise?': 'any' },
    returns: 'operand',
    summary: 'One value if the condition holds, and the other, or empty, if it does not.',
    example: ['IF(7 > 5, "high", "low")', 'high'],
    run: (operands) => operands.value(isTrue(operands.value(0)) ? 1 : 2),
  },
  {
    name: 'COALESCE',
    parameters: { 'values…': 'any' },
    returns: 'operand',
    summary: 'The first value that is not empty.',
    example: ['COALESCE(NULL, "", "unknown")', 'unknown'],
    run(operands) {
      for (let index = 0; index < operands.count; index++) {
        const value = operands.value(index);
        if (!isEmpty(value)) return value;
      }
      return null;
    },
  },
  {
    name: 'ISBLANK',
    parameters: { value: 'any' },
    returns: 'boolean',
    summary: 'Whether a value is empty. Zero and FALSE are not.',
    example: ['ISBLANK("")', 'true'],
    run: (operands) => isEmpty(operands.value(0)),
  },
];
