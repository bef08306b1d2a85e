import { Document, Footer, Header, ImageRun, Packer, PageBreak, PageNumber } from 'docx';
import { Paragraph, Table, TableBorders, TableCell, TableRow, TextRun } from 'docx';
import type { IParagraphOptions, IRunOptions, ITableCellOptions } from 'docx';
import { NO_PICTURE, type Images } from '../images';
import { COLORS, fitted, LOGO_BOX, MARGIN, textWidth } from '../layout';
import type { Cell, Layout, Part, PartOf, Size } from '../layout';
import { undated } from './undated';

/** Word measures lengths in twentieths of a point, type in halves, and pictures in pixels. */
const twips = (points: number): number => Math.round(points * 20);
const pixels = (points: number): number => Math.round((points * 96) / 72);

const SMALL: IRunOptions = { size: 16, color: COLORS.soft };
const HAIRLINE = { style: 'single', size: 4, color: COLORS.rule } as const;

export async function writeDocx(layout: Layout, images: Images): Promise<Uint8Array<ArrayBuffer>> {
  const { page, color, title, locale } = layout;
  const isLandscape = page.width > page.height;
  const size = {
    width: twips(Math.min(page.width, page.height)),
    height: twips(Math.max(page.width, page.height)),
    orientation: isLandscape ? ('landscape' as const) : undefined,
  };
  const margin = { left: twips(MARGIN), right: twips(MARGIN), top: twips(60), bottom: twips(60) };
  const section = {
    properties: { titlePage: true, page: { size, margin } },
    headers: { default: new Header({ children: [paragraph(layout.header, SMALL)] }) },
    footers: { default: footerOf(layout), first: footerOf(layout) },
    children: new Body(layout, images).children(),
  };
  const spacing = { before: twips(14), after: twips(6) };
  const styles = {
    document: { run: { font: 'Arial', size: 19, color: COLORS.ink, language: { value: locale } } },
    title: { run: { size: 38, bold: true } },
    heading1: { run: { size: 23, bold: true, color }, paragraph: { spacing, keepNext: true } },
  };
  const about = { title, creator: 'Docket', lastModifiedBy: 'Docket' };
  const document = new Document({ ...about, styles: { default: styles }, sections: [section] });
  return undated(await Packer.toBlob(document), layout.at);
}

function paragraph(text: string, run?: IRunOptions, options?: IParagraphOptions): Paragraph {
  const lines = text.split('\n');
  const children = lines.map((line, at) => new TextRun({ ...run, text: line, break: at && 1 }));
  return new Paragraph({ ...options, children });
}

function footerOf({ footer, pageNumbers, page }: Layout): Footer {
  const numbers = pageNumbers ? ['\t', PageNumber.CURRENT, ' / ', PageNumber.TOTAL_PAGES] : [];
  const children = [{ text: footer }, { children: numbers }].map(
    (it) => new TextRun({ ...SMALL, ...it }),
  );
  const tabStops = [{ type: 'right' as const, position: twips(textWidth(page)) }];
  return new Footer({ children: [new Paragraph({ children, tabStops })] });
}

class Body {
  readonly #width: number;
  #drawings = 0;

  constructor(
    readonly layout: Layout,
    readonly images: Images,
  ) {
    this.#width = textWidth(layout.page);
  }

  children(): (Paragraph | Table)[] {
    const { parts, warnings } = this.layout;
    return [
      ...this.#masthead(),
      ...parts.flatMap((part) => this.#part(part)),
      ...warnings.map((warning) => paragraph(warning, { size: 16, color: '#961b14' })),
    ];
  }

  #masthead(): Paragraph[] {
    const { label, title, subtitle, logo, color } = this.layout;
    const bottom = { style: 'single', size: 16, color, space: 6 } as const;
    return [
      ...(logo ? [this.#image(logo.hash, LOGO_BOX, { alignment: 'right' })] : []),
      ...(label === title ? [] : [paragraph(label, { bold: true, color })]),
      paragraph(title, {}, { heading: 'Title' }),
      paragraph(subtitle, { color: COLORS.soft }, { border: { bottom }, spacing: { after: 200 } }),
    ];
  }

  #part(part: Part): (Paragraph | Table)[] {
    // Word joins two tables that touch.
    const gap = new Paragraph({ spacing: { line: twips(5), lineRule: 'exact' } });
    switch (part.kind) {
      case 'heading':
        return [paragraph(part.text, {}, { heading: 'Heading1', border: { bottom: HAIRLINE } })];
      case 'text':
        return [paragraph(part.text, {}, { spacing: { after: twips(8) } })];
      case 'facts':
        return [this.#facts(part), gap];
      case 'table':
        return [this.#table(part), gap];
      case 'pictures':
        return [this.#pictures(part), gap];
      case 'pageBreak':
        return [new Paragraph({ children: [new PageBreak()] })];
    }
  }

  #facts({ rows, perRow }: PartOf<'facts'>): Table {
    const cells = rows.map((row) =>
      row.map(({ label, text }) => ({
        columnSpan: row.length === 1 ? perRow : 1,
        children: [paragraph(label, SMALL), paragraph(text)],
      })),
    );
    return this.#grid(perRow, cells);
  }

  #pictures({ rows, perRow, role, box }: PartOf<'pictures'>): Table {
    const border = role === 'signature' ? { top: HAIRLINE } : undefined;
    const cells = rows.map((row) =>
      row.map(({ file, caption }) => ({
        children: [this.#image(file.hash, box), paragraph(caption, SMALL, { border })],
      })),
    );
    return this.#grid(perRow, cells);
  }

  #grid(perRow: number, cells: ITableCellOptions[][]): Table {
    const rows = cells.map((row) => {
      const rest = row[0]?.columnSpan === perRow ? 0 : perRow - row.length;
      const filled = [...row, ...Array.from({ length: rest }, () => ({ children: [] }))];
      return new TableRow({ cantSplit: true, children: filled.map((it) => new TableCell(it)) });
    });
    return this.#frame(Array(perRow).fill(1 / perRow), rows, false);
  }

  #table({ columns, rows, totals }: PartOf<'table'>): Table {
    const rowOf = (cells: readonly Cell[], run?: IRunOptions, fill?: string): TableCell[] =>
      cells.map(({ text }, at) => {
        const alignment = columns[at]?.isNumeric ? 'right' : undefined;
        const shading = fill ? { type: 'clear' as const, fill } : undefined;
        return new TableCell({ shading, children: [paragraph(text, run, { alignment })] });
      });
    const labels = columns.map(({ label }) => ({ text: label }));
    const head = rowOf(labels, { bold: true, size: 16, color: '#ffffff' }, this.layout.color);
    const foot = totals ? [rowOf(totals, { bold: true }, COLORS.wash)] : [];
    const all = [head, ...rows.map((row) => rowOf(row)), ...foot].map(
      (children, at) =>
        new TableRow({ children, cantSplit: true, tableHeader: at === 0 || undefined }),
    );
    const shares = columns.map(({ share }) => share);
    return this.#frame(shares, all, true);
  }

  #frame(shares: readonly number[], rows: TableRow[], isRuled: boolean): Table {
    const lines = isRuled ? { insideHorizontal: HAIRLINE, bottom: HAIRLINE } : {};
    return new Table({
      rows,
      layout: 'fixed',
      width: { size: twips(this.#width), type: 'dxa' },
      columnWidths: shares.map((share) => twips(share * this.#width)),
      borders: { ...TableBorders.NONE, ...lines },
      margins: { top: 70, bottom: 70, left: isRuled ? 120 : 0, right: 120 },
    });
  }

  #image(hash: string, box: Size, options?: IParagraphOptions): Paragraph {
    const image = this.images.get(hash);
    if (!image) return paragraph(NO_PICTURE, SMALL, options);
    const { width, height } = fitted(image, box);
    this.#drawings += 1;
    const picture = new ImageRun({
      type: image.type as 'jpg' | 'png' | 'gif',
      data: image.bytes,
      transformation: { width: pixels(width), height: pixels(height) },
      // The library's own count runs on from one file to the next.
      altText: { id: String(this.#drawings), name: `Picture ${this.#drawings}` },
    });
    return new Paragraph({ ...options, children: [picture] });
  }
}
