import { callOut } from '../engine/effects';
import { DateTimeValue } from '../expressions/dates';
import { splitTemplate } from '../expressions/template';
import { isEmpty, toPlainJson, type Value } from '../expressions/values';
import type { Json, Values } from '../model/document';
import { Refusal } from '../model/problem';
import { connectionName, template, variableName } from '../model/settings';
import { defineRule } from './rule';

/** A value is bound between each two pieces. `instants` are the places of those that are times. */
export type SqlCall = Readonly<{
  connection: string;
  pieces: string[];
  values: Json[];
  instants: number[];
}>;
export type SqlAnswer = Readonly<{ rows: Values[]; changed: number }>;

/** Comments, quoted names and closed texts, and then any quote that is left open. */
const QUOTING = /--.*|\/\*[^]*?\*\/|"[^"]*"|`[^`]*`|'[^']*'|(?<open>')/g;

const LISTING = /\b(?<not>NOT\s+)?IN\s*\(\s*$/i;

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
    const call: SqlCall = { connection: rule.connection, pieces: [''], values: [], instants: [] };
    for (const { text, isExpression } of splitTemplate(rule.statement)) {
      if (isExpression) bind(call, await context.evaluate(text));
      else call.pieces[call.values.length] = text;
    }
    const { rows, changed } = (await callOut(context, rule, 'sql', call)) as SqlAnswer;
    context.run.trace?.note('rows', String(Math.max(rows.length, changed)));
    if (rule.as) context.variables.set(rule.as, { rows, first: rows[0] ?? null, changed });
  },
});

/** After `IN (`, a list is bound item by item. Anywhere else it is one JSON text. */
function bind({ pieces, values, instants }: SqlCall, value: Value): void {
  const listing = LISTING.exec(pieces.at(-1) ?? '');
  const items = listing && Array.isArray(value) ? value : [value];
  if (listing?.groups?.not && isEmpty(value)) {
    throw new Refusal('failed', 'NOT IN needs a list with an item, or it would match no row.');
  }
  for (const [index, item] of (items.length > 0 ? items : [null]).entries()) {
    if (index > 0) pieces[values.length] = ', ';
    if (item instanceof DateTimeValue) instants.push(values.length);
    values.push(toPlainJson(item));
    pieces.push('');
  }
}
