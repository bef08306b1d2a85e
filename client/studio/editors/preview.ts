import { checkExpression, checkTemplate, type Checked, type Root } from '#shared/expressions/check';
import { compileExpression } from '#shared/expressions/compile';
import { ExpressionError } from '#shared/expressions/errors';
import type { Scope, ValueKind } from '#shared/expressions/scope';
import { compileTemplate } from '#shared/expressions/template';
import { shortened } from '#shared/expressions/text';
import {
  DocumentValue,
  isEmpty,
  isTrue,
  LineValue,
  toText,
  type Value,
} from '#shared/expressions/values';
import { checkFilter } from '#shared/filters/check';
import { translate } from '../../language/translate.svelte';
import type { Mode } from './highlight';
import type { Situation } from './vocabulary';

const ONLY_IN_A_RUN: readonly Root[] = ['V', 'ITEM', 'EVENT', 'SECRET', 'OLD', 'CRUD', 'AUDIT'];
const LONGEST_SHOWN = 240;

/** The same check as at publishing. Nothing is wrong with an editor that is still empty. */
export function check(
  source: string,
  mode: Mode,
  { app, around, filtered }: Situation,
  expected?: ValueKind,
): Checked {
  const context = { ...around, types: app.types };
  if (mode === 'template' || source === '') return checkTemplate(source, context);
  if (filtered) return checkFilter(source, filtered, context);
  return checkExpression(source, context, expected);
}

/** Whether it reads something that no sample has. Without a document, `F` is an event's info. */
export function needsRun({ roots }: Checked, { around }: Situation): boolean {
  return ONLY_IN_A_RUN.some((root) => roots.has(root)) || (roots.has('F') && !around.type);
}

function shown(value: Value): string {
  if (isEmpty(value)) return /* text */ 'empty';
  if (Array.isArray(value)) return value.map(shown).join(', ');
  if (value instanceof DocumentValue) return 'a document';
  if (value instanceof LineValue) return 'a line';
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  return toText(value);
}

/** The value on a sample, or why it has none. */
export function previewOf(source: string, mode: Mode, scope: Scope, expected?: ValueKind): string {
  try {
    const value =
      mode === 'template'
        ? compileTemplate(source).render(scope)
        : compileExpression(source).evaluate(scope);
    return shortened(shown(expected === 'boolean' ? isTrue(value) : value), LONGEST_SHOWN);
  } catch (error) {
    if (error instanceof ExpressionError) return translate(error.message);
    throw error;
  }
}
