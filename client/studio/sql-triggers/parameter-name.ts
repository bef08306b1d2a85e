import { name as anyName } from '#shared/model/name-schemas';
import { freeName } from '../controls/rename';

/** A process's triggers share the parameter for a column, unless this one has filled it already. */
export function parameterFor(
  column: string,
  known: readonly string[],
  filled: readonly string[],
): string {
  const wanted = anyName.safeParse(column).data ?? freeName([], column);
  const namesakes = known.filter((name) => name.toLowerCase() === wanted.toLowerCase());
  if (namesakes.length === 0) return wanted;
  const free = namesakes.filter((name) => !filled.includes(name));
  return free.includes(wanted) ? wanted : (free[0] ?? freeName(known, column));
}
