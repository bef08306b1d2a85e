import * as z from 'zod';

export const importQuery = z.strictObject({
  key: z.string().optional().describe('The field by which a row finds its document.'),
  sheet: z.string().optional(),
  header: z.coerce.number().int().min(1).optional().describe('The row that holds the headings.'),
  decimal: z.enum(['point', 'comma']).optional(),
  dateOrder: z.enum(['dmy', 'mdy', 'ymd']).optional(),
});

export const importOptions = importQuery.extend({
  columns: z.array(z.string()).max(16_384).optional().describe("Each column's field, or empty."),
});

export const tallyAnswer = z.object({
  created: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  refused: z.array(z.object({ row: z.int(), message: z.string() })),
  moreRefused: z.int().optional().describe('How many refused rows the list leaves out.'),
});
