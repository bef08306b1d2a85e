import { userGroupName } from '../model/settings';
import { defineFieldType, fieldSchema } from './field-type';
import { parseText } from './text';

export const user = defineFieldType({
  label: 'User',
  schema: fieldSchema('user', {
    /** Narrows the picker to one user group. */
    group: userGroupName.optional(),
  }),
  parse: parseText,
});
