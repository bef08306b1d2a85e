import type { Database } from 'better-sqlite3';
import { foldCase } from '#shared/expressions/text';
import { alphabeticalKey, decimalKey } from '#shared/filters/keys';
import { OUT_OF_TIME } from './time-limit';

const FUNCTIONS = {
  decimal_key: decimalKey,
  fold_case: foldCase,
  alphabetical_key: alphabeticalKey,
};

/** Runs a statement. If it is a search, it gets no more than this time, whatever it asks for. */
export type Within = <T>(milliseconds: number, statement: () => T) => T;

/**
 * Gives a connection the functions that filters and sorts call: the ones that memory uses. The
 * time that `in_time` has been given holds for all of them, until the statement ends.
 */
export function registerFunctions(database: Database): Within {
  let deadline: number | undefined;
  let longest = Infinity;
  function refuseLate(): void {
    if (deadline === undefined || performance.now() < deadline) return;
    throw Object.assign(new Error('The statement is out of time.'), { code: OUT_OF_TIME });
  }

  for (const [name, convert] of Object.entries(FUNCTIONS)) {
    database.function(name, { deterministic: true }, (value: unknown) => {
      refuseLate();
      return value === null ? null : convert(String(value));
    });
  }
  database.function('in_time', (milliseconds: number) => {
    deadline ??= performance.now() + Math.min(milliseconds, longest);
    refuseLate();
    return 1;
  });
  return (milliseconds, statement) => {
    longest = milliseconds;
    try {
      return statement();
    } finally {
      deadline = undefined;
    }
  };
}
