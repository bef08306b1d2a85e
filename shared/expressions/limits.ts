import { ExpressionError } from './errors';

export const MAX_NESTING = 64;
export const MAX_SOURCE_LENGTH = 100_000;
const MAX_TEXT_LENGTH = 10_000_000;
/** On either side of the decimal point. */
export const MAX_DIGITS = 100;

/** Work is counted in units of about one character copied, or one pair of digits multiplied. */
const MAX_WORK = 100_000_000;
export const READ_COST = 20;
export const OPERATION_COST = 200;

/** Bounds the time and memory of one evaluation, however its small steps are combined. */
export class Budget {
  #left = MAX_WORK;

  spend(work: number): void {
    this.#left -= work;
    if (this.#left < 0) {
      throw new ExpressionError(
        'This is more work than one expression may do. Use shorter lists or texts.',
      );
    }
  }
}

export function assertTextLength(length: number): void {
  if (length > MAX_TEXT_LENGTH) {
    throw new ExpressionError('The text would be longer than the limit of 10,000,000 characters.');
  }
}
