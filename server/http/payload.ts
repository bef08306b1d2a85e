import { values } from '#shared/model/command';
import { MAX_RULE_NESTING } from '#shared/model/limits';

function isShallow(value: unknown, levels = MAX_RULE_NESTING): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((inner) => isShallow(inner, levels - 1));
}

/** JSON that no field type checks: an event's info, or a process's parameters (G12). */
export const payload = values.refine(
  (value) => isShallow(value),
  `This may be nested at most ${MAX_RULE_NESTING} deep`,
);
