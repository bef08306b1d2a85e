import type { DocumentType } from '../model/app';
import { settingsOf, type Setting } from '../model/settings';
import { blockFor } from '../reports/catalogue';
import { BLOCKS, reportTemplate, type Block, type BlockOf } from '../reports/template';
import { DOCUMENT_ROOTS, type Checker, type Surroundings } from './checker';

/** A device prints reports too, so they read no secret. */
export function reportSurroundings(type: DocumentType | undefined): Surroundings {
  return { type, roots: new Set([...DOCUMENT_ROOTS, 'V']) };
}

/** The paths that a kind of block can print, or with `table` the columns of that field. */
export function printableBy(type: DocumentType, block: Block['block'], table?: string): string[] {
  return [...type.paths.values()]
    .filter((field) => blockFor(field) === block && (block !== 'fields' || field.parent === table))
    .map(({ path }) => path);
}

export function summable(type: DocumentType, columns: readonly string[]): string[] {
  return columns.filter((path) =>
    ['integer', 'decimal'].includes(type.paths.get(path)?.type ?? ''),
  );
}

export function checkReports(type: DocumentType, outer: Checker): void {
  outer.each('reports', type.definition.reports, (report, checker) => {
    checkSettings(type, settingsOf(reportTemplate, report), checker);
    report.blocks.forEach((block, index) => checkBlock(type, block, checker.at('blocks', index)));
  });
}

function checkSettings(type: DocumentType, settings: Setting[], checker: Checker): void {
  const around = reportSurroundings(type);
  for (const { role, holder, key } of settings) {
    const source = String(holder[key]);
    if (role === 'condition') checker.at(key).expression(source, around, 'boolean');
    else checker.at(key).template(source, around);
  }
}

function checkBlock(type: DocumentType, block: Block, checker: Checker): void {
  checkSettings(type, settingsOf(BLOCKS[block.block], block), checker);
  const known = printableBy(type, block.block);
  switch (block.block) {
    case 'fields':
      return checker.at('fields').knowsAll('field of one value', block.fields, known);
    case 'photos':
      return void checker.at('field').knows('photo field', block.field, known);
    case 'signature':
      return void checker.at('field').knows('signature field', block.field, known);
    case 'table':
      if (checker.at('field').knows('lines field', block.field, known)) {
        checkColumns(type, block, checker);
      }
  }
}

function checkColumns(type: DocumentType, block: BlockOf<'table'>, checker: Checker): void {
  const { field, columns, totals } = block;
  const known = printableBy(type, 'fields', field);
  checker.at('columns').knowsAll('column', columns, known);
  const numbers = summable(type, columns.length > 0 ? columns : known);
  checker.at('totals').knowsAll('printed column of numbers', totals, numbers);
}
