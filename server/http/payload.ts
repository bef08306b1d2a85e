import { values } from '#shared/model/command';
import { nestsWithin } from '#shared/model/document';
import { MAX_RULE_NESTING } from '#shared/model/limits';

/** JSON that no field type checks: an event's info, or a process's parameters (G12). */
export const payload = values.refine(
  (value) => nestsWithin(MAX_RULE_NESTING, value),
  `This may be nested at most ${MAX_RULE_NESTING} deep`,
);
