import { callOut } from '../engine/effects';
import { splitTemplate } from '../expressions/template';
import { toPlainJson } from '../expressions/values';
import type { Json, Values } from '../model/document';
import { connectionName, template, variableName } from '../model/settings';
import { defineRule } from './rule';

/** A value is bound between each two pieces. */
export type SqlCall = Readonly<{ connection: string; pieces: string[]; values: Json[] }>;
export type SqlAnswer = Readonly<{ rows: Values[]; changed: number }>;

/** Comments, quoted names and closed texts, and then any quote that is left open. */
const QUOTING = /--.*|\/\*[^]*?\*\/|"[^"]*"|`[^`]*`|'[^']*'|(?<open>')/g;

export const sql = defineRule({
  label: 'SQL',
  category: 'Outside',
  summary:
    'Runs one statement on a connection: `as` gets `rows`, `first` and `changed`. No rollback undoes what it writes.',
  reachesOut: true,
  settings: {
    connection: connectionName.describe('The database.'),
    statement: template.describe('Each `{{ }}` is bound as a value, and takes no quotes.'),
    as: variableName.optional().describe('The variable that gets the answer.'),
  },
  onDevice: () => 'stop',
  check({ statement }, checker) {
    const pieces = statement.split(/\{\{[^]*?\}\}/).slice(0, -1);
    if (pieces.some((piece) => [...piece.matchAll(QUOTING)].some((it) => it.groups?.open))) {
      checker.at('statement').report('Leave out the quotes around {{ }}: it is bound as a value');
    }
  },
  async run(rule, context) {
    const call: SqlCall = { connection: rule.connection, pieces: [''], values: [] };
    for (const { text, isExpression } of splitTemplate(rule.statement)) {
      if (isExpression) call.values.push(toPlainJson(await context.evaluate(text)));
      call.pieces[call.values.length] = isExpression ? '' : text;
    }
    const { rows, changed } = (await callOut(context, rule, 'sql', call)) as SqlAnswer;
    context.run.trace?.note('rows', String(Math.max(rows.length, changed)));
    if (rule.as) context.variables.set(rule.as, { rows, first: rows[0] ?? null, changed });
  },
});
