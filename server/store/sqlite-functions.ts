import type { Database } from 'better-sqlite3';
import { foldCase } from '#shared/expressions/text';
import { alphabeticalKey, decimalKey } from '#shared/filters/keys';
import { OUT_OF_TIME } from './time-limit';

const FUNCTIONS = {
  decimal_key: decimalKey,
  fold_case: foldCase,
  alphabetical_key: alphabeticalKey,
};

/**
 * Gives a connection the functions that filters and sorts call: the ones that memory uses. A
 * deadline that `in_time` has been given holds for all of them, until the result is called.
 */
export function registerFunctions(database: Database): () => void {
  let deadline: number | undefined;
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
  database.function('in_time', (time: number) => {
    deadline = time;
    refuseLate();
    return 1;
  });
  return () => (deadline = undefined);
}
