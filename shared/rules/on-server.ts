import { Unknowable } from '../engine/host';
import { defineRule } from './rule';

/** Stands in a device's copy of the app for a rule that only the server has. No app file holds it. */
export const onServer = defineRule({
  label: 'On the server',
  category: 'Logic',
  summary: 'Ends the prediction.',
  settings: {},
  run: () => Promise.reject(new Unknowable()),
});
