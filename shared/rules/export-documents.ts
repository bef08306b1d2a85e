import * as z from 'zod';
import { checkOnce } from '../publish/check-once';
import { defineRule } from './rule';

export const exportDocuments = defineRule({
  label: 'Export Documents',
  category: 'Documents',
  summary:
    'Gives the user one spreadsheet of all the documents that the bulk action did, as far as they may see them.',
  places: ['bulk'],
  settings: { format: z.enum(['xlsx', 'csv']).default('xlsx').describe('The kind of file.') },
  check: checkOnce,
  // The queue does the work, for the run as a whole.
  run: async () => undefined,
});
