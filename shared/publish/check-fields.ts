import type { Root } from '../expressions/check';
import { isDerived, type Field } from '../fields/field';
import type { FieldDefinition } from '../fields/definition';
import { typeOfField } from '../fields/registry';
import type { DocumentType } from '../model/app';
import { FORMULA_ROOTS } from '../model/dependencies';
import { DOCUMENT_ROOTS, type Checker } from './checker';

export function checkFields(type: DocumentType, checker: Checker): void {
  const checkList = (fields: readonly FieldDefinition[], outer: Checker, prefix: string): void => {
    outer.each('fields', fields, (definition, inner) => {
      const field = type.paths.get(prefix + definition.name);
      if (field) checkField(type, field, inner);
      if (definition.type === 'lines') checkList(definition.fields, inner, `${definition.name}.`);
    });
  };
  checkList(type.definition.fields, checker, '');
}

function checkField(type: DocumentType, field: Field, checker: Checker): void {
  const roots = new Set<Root>(field.parent ? [...DOCUMENT_ROOTS, 'SRL'] : DOCUMENT_ROOTS);
  const around = { type, line: field.parent, roots };
  checker.at('required').expression(field.required, around, 'boolean');
  checker.at('shownWhen').expression(field.shownWhen, around, 'boolean');
  checker.at('default').expression(field.default, around, field.kind);

  const { bounds } = typeOfField(field);
  for (const side of ['min', 'max'] as const) {
    if (field[side] === undefined) continue;
    if (!bounds) checker.at(side).report(`A ${field.type} field has no ${side}`);
    else checker.at(side).expression(field[side], around, boundKind(field));
  }

  if (field.default !== undefined && isDerived(field)) {
    checker.at('default').report('A field that Docket fills in cannot have a default');
  }
  if (field.unique && (field.parent || field.columns)) {
    checker.at('unique').report('Lines and their columns cannot be unique');
  }
  if (field.unique && field.kind === 'object') {
    checker.at('unique').report(`A ${field.type} field cannot be unique`);
  }
  if (field.indexed && (field.parent || field.columns || field.kind === 'object')) {
    checker.at('indexed').report('Only a single value outside lines can be indexed');
  }
  if (field.type === 'reference') {
    checker.at('to').knows('type', field.to, checker.app.types.keys());
  }
  if (field.type === 'user') {
    checker.at('group').knows('user group', field.group, checker.app.definition.userGroups);
  }
  if (field.type === 'choice') checker.each('options', field.options);
  if (field.computed !== undefined) checkFormula(type, field, checker.at('computed'));
}

function boundKind(field: Field): Field['kind'] {
  return field.kind === 'date' || field.kind === 'datetime' ? field.kind : 'decimal';
}

function checkFormula(type: DocumentType, field: Field, checker: Checker): void {
  if (field.type === 'lines' || field.type === 'sequence') {
    checker.report(`A ${field.type} field cannot be computed`);
    return;
  }
  checker.expression(
    field.computed,
    { type, line: field.parent, roots: FORMULA_ROOTS },
    field.kind,
  );

  const formula = type.formulas.find((candidate) => candidate.field === field);
  if (!formula) checker.report('This formula depends on itself, or on one that does');
  const isFar = (through: readonly string[]): boolean =>
    through.length > 1 || through.some((path) => path.includes('.'));
  if (formula?.reads.some(({ through }) => isFar(through))) {
    checker.report(
      'A computed field can follow one reference field, but not a chain or a column. ' +
        'Compute each step in its own type, or copy the value with a default or a rule',
    );
  }
}
