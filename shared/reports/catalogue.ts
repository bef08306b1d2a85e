import type { Field } from '../fields/field';
import type { App, DocumentType } from '../model/app';
import { Refusal } from '../model/problem';
import { fieldsNamed, titleFields } from '../model/titles';
import { reportStyle, reportTemplate } from './template';
import type { Block, ReportStyle, ReportTemplate } from './template';

const DEFAULT_REPORT = 'default';

export function styleOf(app: App): ReportStyle {
  return app.definition.reportStyle ?? reportStyle.parse({});
}

/** Those that users are offered. A type that defines none has the default one. */
export function reportsOf(type: DocumentType): readonly ReportTemplate[] {
  const { reports } = type.definition;
  return reports.length > 0 ? reports : [defaultReport(type)];
}

export function reportNames(type: DocumentType): string[] {
  return [...new Set([...type.definition.reports.map(({ name }) => name), DEFAULT_REPORT])];
}

/** With no name, the type's first. */
export function reportNamed(type: DocumentType, name?: string): ReportTemplate {
  const report = reportsOf(type).find((it) => name === undefined || it.name === name);
  if (report) return report;
  if (name === DEFAULT_REPORT) return defaultReport(type);
  throw new Refusal('not_found', `${type.label} has no report named "${name}".`);
}

/** The kind of block that can print a field or a column. */
export function blockFor({ type }: Field): 'fields' | 'table' | 'photos' | 'signature' {
  if (type === 'lines') return 'table';
  if (type === 'photo') return 'photos';
  return type === 'signature' ? type : 'fields';
}

function defaultReport(type: DocumentType): ReportTemplate {
  return reportTemplate.parse({
    name: DEFAULT_REPORT,
    label: type.label,
    blocks: defaultBlocks(type),
  });
}

/** A block as an app file has it, with its defaults left out. */
type Written = Pick<Block, 'block'> & { text?: string; field?: string; fields?: string[] };

/** The form's fields, section by section. */
export function defaultBlocks(type: DocumentType): Written[] {
  const placed = new Set(type.sections.flatMap(({ fields }) => fields));
  const inTitle = titleFields(type);
  const loose = [...type.fields.values()].filter(
    (field) => !placed.has(field.name) && !inTitle.includes(field),
  );
  const sections = type.sections.flatMap((section) => [
    headingOf(section),
    ...blocksOf(fieldsNamed(type, section.fields), false),
  ]);
  return [{ block: 'logo' }, ...blocksOf(loose, true), ...sections];
}

function headingOf({ label }: { label: string }): Written {
  // A label is plain text, and a heading is a template.
  return { block: 'heading', text: label.replaceAll('{{', '{{"{{"}}') };
}

function blocksOf(fields: readonly Field[], needsHeadings: boolean): Written[] {
  const blocks: Written[] = [];
  for (const field of fields) {
    const block = blockFor(field);
    const open = blocks.at(-1)?.fields;
    if (block === 'fields' && open) open.push(field.name);
    else if (block === 'fields') blocks.push({ block, fields: [field.name] });
    else {
      if (needsHeadings && block !== 'signature') blocks.push(headingOf(field));
      const pictured = [...(field.columns?.values() ?? [])].filter(
        (it) => blockFor(it) !== 'fields',
      );
      blocks.push(...[field, ...pictured].map((it) => ({ block: blockFor(it), field: it.path })));
    }
  }
  return blocks;
}
