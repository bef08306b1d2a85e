import type { Database } from 'better-sqlite3';
import { foldCase } from '#shared/expressions/text';
import { alphabeticalKey, decimalKey } from '#shared/filters/keys';
import { OUT_OF_TIME } from './time-limit';

const FUNCTIONS = {
  decimal_key: decimalKey,
  fold_case: foldCase,
  alphabetical_key: alphabeticalKey,
};

/** Gives a connection the functions that filters and sorts call: the ones that memory uses. */
export function registerFunctions(database: Database): void {
  for (const [name, convert] of Object.entries(FUNCTIONS)) {
    database.function(name, { deterministic: true }, (value: unknown) =>
      value === null ? null : convert(String(value)),
    );
  }
  database.function('in_time', (deadline: number) => {
    if (performance.now() < deadline) return 1;
    throw Object.assign(new Error('The statement is out of time.'), { code: OUT_OF_TIME });
  });
}
