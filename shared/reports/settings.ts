import * as z from 'zod';
import { reportName } from '../model/settings';
import { FORMAT_NAMES } from './formats';

// What the rules that make reports have in common.

export const report = reportName
  .optional()
  .describe("One of the type's reports. Its first, if empty.");

const format = z.enum(FORMAT_NAMES).default('pdf').describe('The kind of file.');

export const view = z
  .enum(['readers', 'user', 'everything'])
  .default('readers')
  .describe(
    "Whose view is printed. `readers`: only what all who can see the saved file may see, or where it is saved nowhere, all who see the document. `user` (the acting user's view) and `everything` can show a reader values that are hidden from them.",
  );

export const reportOrder = z.strictObject({ report, format, view });

export type ReportOrder = z.output<typeof reportOrder>;
