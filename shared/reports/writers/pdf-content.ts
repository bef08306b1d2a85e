import type { Content, ContentText, CustomTableLayout, Margins, Style } from 'pdfmake/interfaces';
import { NO_PICTURE, type Images } from '../images';
import { COLORS, fitted, GAP, LOGO_BOX, MARGIN, textWidth, widthOfOne } from '../layout';
import type { Cell, Layout, Part, PartOf, Picture, Size } from '../layout';
import type { Typesetter } from './typesetter';

const SMALL: Style = { fontSize: 7.5, color: COLORS.soft };
const PADDING = 6;
/** A longer text may run over pages, and so cannot be kept whole under its heading. */
const LONGEST_KEPT = 1_200;

/** A layout's parts, as pdfmake describes them. */
export class PdfContent {
  readonly #width: number;

  constructor(
    readonly layout: Layout,
    readonly images: Images,
    readonly typesetter: Typesetter,
  ) {
    this.#width = textWidth(layout.page);
  }

  body(): Content[] {
    const { parts } = this.layout;
    const blocks = parts.map((part, index) => {
      const before = parts[index - 1];
      return this.#part(part, before?.kind === 'heading' ? this.#heading(before.text) : undefined);
    });
    return [this.#masthead(), ...blocks.flat()];
  }

  /** One line in the page's margin, `top` below where that starts. */
  margin(left: string, right: string, top: number): Content {
    const columns = [
      { ...this.#text(left, SMALL), width: this.#width - 60 },
      { ...this.#text(right, { ...SMALL, alignment: 'right' }), width: 60 },
    ];
    return { columns, margin: [MARGIN, top, MARGIN, 0] };
  }

  warning(text: string): Content {
    return this.#text(text, { fontSize: 8, color: '#961b14', marginTop: 8 });
  }

  #text(text: string, style: Style = {}): ContentText {
    return { text: this.typesetter.set(text, style.bold), ...style };
  }

  #rule(width: number, lineWidth: number, lineColor: string): Content {
    return { canvas: [{ type: 'line', x1: 0, y1: 0, x2: width, y2: 0, lineWidth, lineColor }] };
  }

  #masthead(): Content {
    const { label, title, subtitle, logo, color } = this.layout;
    const kicker = { fontSize: 10, bold: true, color, marginBottom: 3 };
    const stack = [
      ...(label === title ? [] : [this.#text(label, kicker)]),
      this.#text(title, { fontSize: 19, bold: true, lineHeight: 1.05 }),
      ...(subtitle ? [this.#text(subtitle, { color: COLORS.soft, marginTop: 4 })] : []),
    ];
    const mark = logo
      ? [{ stack: [this.#image(logo.hash, LOGO_BOX)], alignment: 'right' as const }]
      : [];
    const width = this.#width - mark.length * (LOGO_BOX.width + GAP);
    const columns = { columns: [{ stack, width }, ...mark], columnGap: GAP, marginBottom: 10 };
    return { stack: [columns, this.#rule(this.#width, 2, color)], marginBottom: 10 };
  }

  #heading(text: string): Content {
    const title = this.#text(text, { fontSize: 11.5, bold: true, color: this.layout.color });
    const rule = this.#rule(this.#width, 0.6, COLORS.rule);
    return { stack: [{ ...title, marginBottom: 3 }, rule], marginTop: 12, marginBottom: 7 };
  }

  /** A heading is printed with what follows it, so that no page ends on one. */
  #part(part: Part, heading?: Content): Content[] {
    const under = ([first, ...rest]: Content[], text = ''): Content[] => {
      const stack = [heading ?? [], first ?? []].flat();
      return [{ stack, unbreakable: text.length < LONGEST_KEPT }, ...rest];
    };
    switch (part.kind) {
      case 'heading':
        return [];
      case 'text':
        return under([this.#text(part.text, { marginBottom: 8 })], part.text);
      case 'facts':
        return under(this.#facts(part), part.rows[0]?.[0]?.text);
      case 'table':
        return [this.#table(part, heading)];
      case 'pictures':
        return under(part.rows.map((row) => this.#pictures(part, row)));
      case 'pageBreak':
        return [{ text: '', pageBreak: 'after' }];
    }
  }

  #facts({ rows, perRow }: PartOf<'facts'>): Content[] {
    return rows.map((row) => ({
      columns: row.map(({ label, text }) => ({
        width: row.length === 1 ? this.#width : widthOfOne(this.layout.page, perRow),
        stack: [this.#text(label, { ...SMALL, marginBottom: 1 }), this.#text(text)],
      })),
      columnGap: GAP,
      marginBottom: 8,
      unbreakable: row.every(({ text }) => text.length < LONGEST_KEPT),
    }));
  }

  #table({ columns, rows, totals }: PartOf<'table'>, heading?: Content): Content {
    const rowOf = (cells: readonly Cell[], style: Style): Content[] =>
      cells.map(({ text }, index) =>
        this.#text(text, { ...style, alignment: columns[index]?.isNumeric ? 'right' : 'left' }),
      );
    const labels = columns.map(({ label }) => ({ text: label }));
    const margin: Margins = [-PADDING, -4, -PADDING, -6];
    const spanned = columns.slice(1).map(() => '');
    const head = [
      ...(heading ? [[{ stack: [heading], colSpan: columns.length, margin }, ...spanned]] : []),
      rowOf(labels, { fontSize: 8, bold: true, color: '#ffffff', fillColor: this.layout.color }),
    ];
    const foot = totals ? [rowOf(totals, { fontSize: 9, bold: true, fillColor: COLORS.wash })] : [];
    const layout: CustomTableLayout = {
      hLineWidth: (line) => (line > head.length ? 0.5 : 0),
      hLineColor: () => COLORS.rule,
      vLineWidth: () => 0,
      paddingLeft: () => PADDING,
      paddingRight: () => PADDING,
      paddingTop: () => 4,
      paddingBottom: () => 3,
    };
    const table = {
      // Fixed, so that a long word wraps and does not push the table off the page.
      widths: columns.map(({ share }) => Math.max(share * this.#width - 2 * PADDING, 1)),
      headerRows: head.length,
      keepWithHeaderRows: 1,
      dontBreakRows: true,
      body: [...head, ...rows.map((row) => rowOf(row, { fontSize: 9 })), ...foot],
    };
    return { table, layout, marginBottom: 10 };
  }

  #pictures({ role, perRow, box }: PartOf<'pictures'>, row: readonly Picture[]): Content {
    const width = widthOfOne(this.layout.page, perRow);
    const line = role === 'signature' ? [this.#rule(width, 0.6, COLORS.soft)] : [];
    const columns = row.map(({ file, caption }) => ({
      width,
      stack: [
        this.#image(file.hash, box),
        ...line,
        this.#text(caption, { ...SMALL, marginTop: 3 }),
      ],
    }));
    return { columns, columnGap: GAP, marginBottom: 10, unbreakable: true };
  }

  #image(hash: string, box: Size): Content {
    const image = this.images.get(hash);
    return image ? { image: hash, ...fitted(image, box) } : this.#text(NO_PICTURE, SMALL);
  }
}
