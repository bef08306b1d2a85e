import { report } from '../reports/settings';
import { defineRule } from './rule';

export const renderPdf = defineRule({
  label: 'Render PDF',
  category: 'Screen',
  summary:
    "Makes a PDF on the user's device after the action, from what that user may see. It needs no connection, and nothing is stored.",
  places: ['user'],
  settings: { report },
  async run(rule, { run, document }) {
    const named = rule.report === undefined ? {} : { report: rule.report };
    run.show({ kind: 'report', type: document.type, document: document.id, ...named });
  },
});
