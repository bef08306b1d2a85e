import Big from 'big.js';
import type { Field } from '../fields/field';
import { filesOf } from '../files/file';
import { typeNamed, type DocumentType } from '../model/app';
import { linesOf, type Line } from '../model/document';
import { blockFor, styleOf } from './catalogue';
import type { Cells } from './cells';
import { LOGO_BOX, widthOfOne } from './layout';
import type { Cell, Column, Fact, Part, PartOf, Picture, Size } from './layout';
import type { Reading, Source } from './reading';
import type { Block, BlockOf } from './template';

const SIGNATURE_HEIGHT = 56;
/** In characters. A column is as wide as its longest text, within these. */
const [NARROWEST, WIDEST] = [6, 44];

/** Turns blocks into parts. A block that has nothing to show for this document gives none. */
export class Parts {
  readonly #type: DocumentType;

  constructor(
    readonly source: Source,
    readonly page: Size,
    readonly reading: Reading,
    readonly cells: Cells,
  ) {
    this.#type = typeNamed(source.app, source.document.type);
  }

  of(block: Block): Part | undefined {
    if (!this.reading.test(block.when)) return undefined;
    switch (block.block) {
      case 'heading':
      case 'text': {
        const text = this.reading.text(block.text);
        return text ? { kind: block.block, text } : undefined;
      }
      case 'fields':
        return this.#facts(block);
      case 'table':
        return this.#table(block);
      case 'photos': {
        const width = widthOfOne(this.page, block.perRow);
        const box = { width, height: Math.min(width, this.page.height / 2) };
        return picturesPart('photos', this.#pictures(block.field), block.perRow, box);
      }
      case 'signature': {
        const pictures = this.#pictures(block.field, this.reading.text(block.caption));
        const box = { width: widthOfOne(this.page, 2), height: SIGNATURE_HEIGHT };
        return picturesPart('signature', pictures, 2, box);
      }
      case 'logo': {
        const { logo } = styleOf(this.source.app);
        return logo && picturesPart('logo', [{ file: logo, caption: '' }], 1, LOGO_BOX);
      }
      case 'pageBreak':
        return { kind: 'pageBreak' };
    }
  }

  /** The field or column, if the reader may see it and the form would show it. */
  #shown(path: string): Field | undefined {
    const field = this.#type.paths.get(path);
    if (!field || !this.source.view.has(path)) return undefined;
    if (field.parent) return this.#shown(field.parent) && field;
    const section = this.#type.sections.find(({ fields }) => fields.includes(path));
    const isHidden = [section, field].some((it) => this.reading.test(it?.shownWhen) === false);
    return isHidden ? undefined : field;
  }

  /** The line's value in that column, unless the form hides it there. */
  #valueIn(values: Line, { name, parent = '', shownWhen }: Field): Line[string] {
    const isHidden = this.reading.test(shownWhen, { field: parent, values }) === false;
    return isHidden ? null : (values[name] ?? null);
  }

  #facts({ fields, perRow, showEmpty }: BlockOf<'fields'>): Part | undefined {
    const rows: Fact[][] = [];
    let open: Fact[] | undefined;
    for (const field of fields.flatMap((name) => this.#shown(name) ?? [])) {
      const cell = this.cells.of(field, this.source.document.fields[field.name]);
      if (cell.text.trim() === '' && !showEmpty) continue;
      const isWide = field.type === 'longText';
      if (!open || isWide || open.length === perRow) rows.push((open = []));
      open.push({ ...cell, text: cell.text || '–', label: field.label });
      if (isWide) open = undefined;
    }
    return rows.length > 0 ? { kind: 'facts', perRow, rows } : undefined;
  }

  #columns(field: Field, paths: readonly string[] = []): Field[] {
    const all = [...(field.columns?.values() ?? [])].map(({ path }) => path);
    return (paths.length > 0 ? paths : all)
      .flatMap((path) => this.#shown(path) ?? [])
      .filter((column) => blockFor(column) === 'fields');
  }

  #table(block: BlockOf<'table'>): Part | undefined {
    const field = this.#shown(block.field);
    const columns = field ? this.#columns(field, block.columns) : [];
    const lines = linesOf(this.source.document.fields[block.field]);
    if (!field || columns.length === 0 || lines.length === 0) return undefined;

    const rows = lines.map((line) =>
      columns.map((it) => this.cells.of(it, this.#valueIn(line, it))),
    );
    const isSummed = (column: Field): boolean => block.totals.includes(column.path);
    const sums = columns.map((column, index): Cell => {
      const { totalLabel = this.cells.words.total } = block;
      if (!isSummed(column)) return { text: index === 0 ? totalLabel : '' };
      const sum = rows.reduce((total, row) => total.plus(row[index]?.number?.digits ?? 0), Big(0));
      return this.cells.of(column, sum.toFixed());
    });
    const totals = columns.some(isSummed) ? sums : undefined;
    const { label } = field;
    return { kind: 'table', label, columns: measured(columns, [...rows, sums]), rows, totals };
  }

  /** A picture in a line is captioned with that line's first column. */
  #pictures(path: string, caption?: string): Picture[] {
    const field = this.#shown(path);
    if (!field) return [];
    const { fields } = this.source.document;
    const parent = this.#shown(field.parent ?? '');
    if (!parent) {
      return filesOf(fields[path]).map((file, index, { length }) => {
        const numbered = length > 1 ? `${field.label} ${index + 1}` : field.label;
        return { file, caption: caption || numbered };
      });
    }
    const [first] = this.#columns(parent);
    return linesOf(fields[parent.name]).flatMap((line, index) => {
      const named = first && this.cells.of(first, this.#valueIn(line, first)).text;
      const text = caption || named || `${parent.label} ${index + 1}`;
      return filesOf(this.#valueIn(line, field)).map((file) => ({ file, caption: text }));
    });
  }
}

function picturesPart(
  role: PartOf<'pictures'>['role'],
  pictures: readonly Picture[],
  perRow: number,
  box: Size,
): Part | undefined {
  const rows: Picture[][] = [];
  for (let start = 0; start < pictures.length; start += perRow) {
    rows.push(pictures.slice(start, start + perRow));
  }
  return rows.length > 0 ? { kind: 'pictures', role, perRow, rows, box } : undefined;
}

function measured(fields: readonly Field[], rows: readonly Cell[][]): Column[] {
  const widths = fields.map(({ label }, index) => {
    const longest = rows.reduce((most, row) => Math.max(most, row[index]?.text.length ?? 0), 0);
    // Some more for the padding, which every column has alike.
    return Math.min(Math.max(longest, label.length, NARROWEST), WIDEST) + 4;
  });
  const total = widths.reduce((sum, width) => sum + width);
  return fields.map(({ label, type }, index) => ({
    label,
    isNumeric: type === 'integer' || type === 'decimal',
    share: (widths[index] ?? 0) / total,
  }));
}
