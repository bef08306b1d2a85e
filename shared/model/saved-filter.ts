import * as z from 'zod';
import { fieldName, id, label, name } from './name-schemas';

const MAX_FIELDS = 100;

const bound = z.union([z.string().max(200), z.number(), z.boolean(), z.null()]).optional();

/** A list's search, filters and sort, under a name that its user chose. */
export const savedFilter = z.strictObject({
  id,
  type: name,
  name: label,
  query: z.string().max(500),
  status: name.optional(),
  onlyMine: z.boolean(),
  filters: z
    .record(fieldName, z.strictObject({ from: bound, to: bound }))
    .refine((it) => Object.keys(it).length <= MAX_FIELDS, `At most ${MAX_FIELDS} fields`),
  order: z.strictObject({ by: z.string().max(64), descending: z.boolean() }),
});

export type SavedFilter = z.output<typeof savedFilter>;
