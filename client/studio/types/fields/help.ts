import type { Field } from '#shared/fields/field';
import type { DocumentType } from '#shared/model/app';

// Help with an example that would work in the very field that is being edited.

// Not translated: these are expressions.
const DEFAULTS: Partial<Record<Field['type'], string>> = {
  text: '"Normal"',
  longText: '"Nothing to report"',
  integer: '1',
  decimal: '1.5',
  boolean: 'TRUE',
  date: 'TODAY()',
  datetime: 'NOW()',
  user: 'USER["name"]',
};

export function defaultHelp(field: Field | undefined): string | undefined {
  const option = field?.type === 'choice' && field.options[0];
  const example = option ? `"${option.name}"` : field && DEFAULTS[field.type];
  return example && `Such as ${example}.`;
}

export function formulaHelp(field: Field | undefined, type: DocumentType | undefined): string {
  const help = 'With a formula, Docket fills the field in and nobody edits it.';
  const isNumber = field?.kind === 'decimal' || field?.kind === 'integer';
  if (!type || !isNumber || field.parent) return help;
  const column = [...type.paths.values()].find((it) => it.parent && it.kind === field.kind);
  if (!column) return help;
  // Not translated.
  const sum = `SUM(L["${column.parent}"][*].F["${column.name}"])`;
  return [help, `For a total, write ${sum}.`].join(' ');
}
