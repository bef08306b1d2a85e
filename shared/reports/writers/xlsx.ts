import Big from 'big.js';
import { strFromU8 } from 'fflate';
import writeXlsxFile from 'write-excel-file/universal';
import type { CellObject, Image as Drawing } from 'write-excel-file/universal';
import { mediaTypeOf, NO_PICTURE, type Images } from '../images';
import { COLORS, fitted, LOGO_BOX } from '../layout';
import type { Cell, Layout, Part, PartOf, Picture, Size } from '../layout';
import { undated } from './undated';

/** Excel's own limits. */
const [EXACT_DIGITS, LONGEST_TEXT, LONGEST_NAME, HIGHEST_ROW] = [15, 32_767, 27, 409];
const FIRST_DAY = '1900-03-01';

const PICTURE_BOX: Size = { width: 300, height: 170 };
const FONT = { fontFamily: 'Arial', fontSize: 10 };
const LABEL = { textColor: COLORS.soft };

type Row = (CellObject | null)[];

interface Sheet {
  sheet: string;
  data: Row[];
  columns: { width: number }[];
  images?: Drawing[];
  stickyRowsCount?: number;
  showGridLines?: boolean;
}

/** The report on the first sheet, and each table on one of its own, where it can be sorted. */
export async function writeXlsx(layout: Layout, images: Images): Promise<Uint8Array<ArrayBuffer>> {
  const tables = layout.parts.filter((part) => part.kind === 'table');
  const sheets = [new Summary(layout, images).sheet, ...tables.map((it) => sheetOf(it, layout))];
  const taken = new Set(['history']);
  for (const each of sheets) {
    each.sheet = freeName(each.sheet, taken);
    fitRows(each);
  }
  const pictureFor = (hash: Uint8Array): Uint8Array => images.get(strFromU8(hash))?.bytes ?? hash;
  return undated(await writeXlsxFile(sheets, FONT).toBlob(), layout.at, pictureFor);
}

function freeName(label: string, taken: Set<string>): string {
  const plain = label.replace(/[[\]:*?/\\']/g, ' ');
  const stem = plain.slice(0, LONGEST_NAME).toWellFormed().trim() || 'Sheet';
  let name = stem;
  for (let number = 2; taken.has(name.toLowerCase()); number += 1) name = `${stem} ${number}`;
  taken.add(name.toLowerCase());
  return name;
}

/** Not every program makes a row as high as its text on opening the file. */
function fitRows({ data, columns }: Sheet): void {
  for (const [index, cell] of data.flatMap((row) => [...row.entries()])) {
    if (!cell || cell.height) continue;
    const width = columns[index]?.width ?? 1;
    const paragraphs = cell.wrap ? String(cell.value).split('\n') : [''];
    const lines = paragraphs.reduce((sum, it) => sum + (Math.ceil(it.length / width) || 1), 0);
    cell.height = Math.min(lines * (cell.fontSize ?? FONT.fontSize) * 1.3 + 3, HIGHEST_ROW);
  }
}

/** Stored as text and formatted so, which keeps `=1+1` and `007` what they are, even when edited. */
function textCell(text: string, style?: CellObject): CellObject {
  const value = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 2)} …` : text;
  return { value, type: String, format: '@', alignVertical: 'top', ...FONT, ...style };
}

function cellOf({ text, number, time }: Cell, style?: CellObject): CellObject {
  const common = { alignVertical: 'top', ...FONT, ...style } as const;
  if (time && time >= FIRST_DAY && /^\d{4}-/.test(time)) {
    const hasClock = time.includes('T');
    const value = new Date(hasClock ? `${time}Z` : time);
    return { value, type: Date, format: hasClock ? 'yyyy-mm-dd hh:mm' : 'yyyy-mm-dd', ...common };
  }
  if (!number || Big(number.digits).c.length > EXACT_DIGITS) {
    return textCell(text, { wrap: true, ...style });
  }
  const digits = number.scale > 0 ? `#,##0.${'0'.repeat(number.scale)}` : '0';
  const format = number.unit ? `${digits} "${number.unit.replaceAll('"', '″')}"` : digits;
  return { value: Number(number.digits), type: Number, format, ...common };
}

function sheetOf({ label, columns, rows, totals }: PartOf<'table'>, { color }: Layout): Sheet {
  const head = { fontWeight: 'bold', textColor: '#ffffff', backgroundColor: color } as const;
  const foot = { fontWeight: 'bold', backgroundColor: COLORS.wash } as const;
  const width = Math.max(72, columns.length * 14);
  return {
    sheet: label,
    stickyRowsCount: 1,
    columns: columns.map(({ share }) => ({ width: Math.max(share * width, 14) })),
    data: [
      columns.map((it) => textCell(it.label, { ...head, align: it.isNumeric ? 'right' : 'left' })),
      ...rows.map((row) => row.map((cell) => cellOf(cell))),
      ...(totals ? [totals.map((cell) => cellOf(cell, foot))] : []),
    ],
  };
}

/** Labels in the first column, and what they stand for in the second. */
class Summary {
  readonly #rows: Row[] = [];
  readonly #drawings: Drawing[] = [];

  constructor(
    readonly layout: Layout,
    readonly images: Images,
  ) {
    const { logo, title, subtitle, parts, warnings } = layout;
    if (logo) this.#picture({ file: logo, caption: '' }, LOGO_BOX, 1);
    this.#rows.push([textCell(title, { fontSize: 16, fontWeight: 'bold' })]);
    if (subtitle) this.#rows.push([textCell(subtitle, LABEL)]);
    for (const part of parts) this.#add(part);
    for (const text of warnings) this.#add({ kind: 'text', text });
  }

  get sheet(): Sheet {
    const content = { data: this.#rows, images: this.#drawings, showGridLines: false };
    return { sheet: this.layout.label, columns: [{ width: 24 }, { width: 52 }], ...content };
  }

  #add(part: Part): void {
    const rows = this.#rows;
    if (part.kind === 'heading') {
      const style = { fontSize: 13, fontWeight: 'bold', textColor: this.layout.color } as const;
      rows.push([], [textCell(part.text, style)]);
    } else if (part.kind === 'text') rows.push([null, cellOf(part)]);
    else if (part.kind === 'table') {
      rows.push([textCell(part.label, LABEL), textCell(`${part.rows.length}, on their own sheet`)]);
    } else if (part.kind === 'facts') {
      for (const fact of part.rows.flat()) {
        rows.push([
          textCell(fact.label, { ...LABEL, wrap: true }),
          cellOf(fact, { align: 'left' }),
        ]);
      }
    } else if (part.kind === 'pictures') {
      const box = part.role === 'photos' ? PICTURE_BOX : part.box;
      for (const picture of part.rows.flat()) this.#picture(picture, box, 2);
    }
  }

  #picture({ file, caption }: Picture, box: Size, column: number): void {
    const image = this.images.get(file.hash);
    const label = textCell(caption, { ...LABEL, wrap: true });
    if (!image) return void this.#rows.push([label, textCell(NO_PICTURE)]);
    const size = fitted(image, box);
    const row = this.#rows.push([{ ...label, height: Math.ceil(size.height) + 8 }]);
    // The library starts a thread for each large picture, so it gets a hash to be replaced later.
    const content = new Blob([file.hash]);
    // At 72 to the inch, a pixel is a point.
    const place = { ...size, dpi: 72, anchor: { row, column } };
    this.#drawings.push({ content, contentType: mediaTypeOf(image), ...place });
  }
}
