import { strFromU8 } from 'fflate';
import { escapeHtml } from '../../expressions/template';
import { mediaTypeOf, NO_PICTURE, type Image, type Images } from '../images';
import { COLORS, fitted, GAP, LOGO_BOX, MARGIN } from '../layout';
import type { Cell, Layout, Part, PartOf, Size } from '../layout';

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

export const STYLE = `
article { box-sizing: border-box; margin: auto; padding: min(${MARGIN}pt, 6%); background: #fff;
  color: ${COLORS.ink}; font: 10pt/1.4 system-ui, sans-serif; overflow-wrap: anywhere;
  print-color-adjust: exact }
h1, h2, p, dd, td, figcaption { margin: 0; white-space: pre-wrap }
header { display: flex; justify-content: space-between; align-items: start; gap: ${GAP}pt;
  margin-bottom: 12pt; padding-bottom: 10pt; border-bottom: 2pt solid var(--color) }
header b { color: var(--color) }
header p { color: ${COLORS.soft} }
h1 { font-size: 19pt; line-height: 1.2 }
h2 { margin: 18pt 0 8pt; border-bottom: 1px solid ${COLORS.rule}; color: var(--color);
  font-size: 12pt; break-after: avoid }
article > p, table, .row { margin: 0 0 9pt }
.row { display: grid; grid-template-columns: repeat(var(--count), 1fr); gap: ${GAP}pt }
dt, figcaption, footer { color: ${COLORS.soft}; font-size: 8pt }
table { width: 100%; border-collapse: collapse; font-size: 9.5pt }
th, td { padding: 4pt 6pt; border-bottom: 1px solid ${COLORS.rule}; text-align: start; vertical-align: top }
th { background: var(--color); color: #fff; font-size: 8.5pt }
.totals { background: ${COLORS.wash}; font-weight: bold }
.number { text-align: end }
tr, figure { margin: 0; break-inside: avoid }
img { display: block; max-width: 100% }
.signature figcaption { border-top: 1px solid }
hr { margin: 18pt 0; border: 0; border-top: 1px dashed ${COLORS.soft}; break-after: page }
.warning { color: #961b14 }
footer { margin-top: 24pt }
@media print { article { padding: 0 } hr { margin: 0; border: 0 } }`;

/** One file, with its pictures inside it. It runs nothing and fetches nothing. */
export async function writeHtml(layout: Layout, images: Images): Promise<Uint8Array<ArrayBuffer>> {
  const { locale, title, page } = layout;
  const inline = (image: Image): string =>
    `data:${mediaTypeOf(image)};base64,${btoa(strFromU8(image.bytes, true))}`;
  return new TextEncoder().encode(`<!doctype html>
<html lang="${escapeHtml(locale)}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${escapeHtml(title)}</title>
<style>@page { size: ${page.width}pt ${page.height}pt; margin: ${MARGIN}pt }${STYLE}</style>
${new Markup(layout, images, inline).article()}
</html>
`);
}

/** Takes its content as text, whatever is in it. */
function element(name: string, text: string, className?: string): string {
  const classes = className ? ` class="${className}"` : '';
  return `<${name}${classes} dir="auto">${escapeHtml(text)}</${name}>`;
}

export class Markup {
  constructor(
    readonly layout: Layout,
    readonly images: Images,
    readonly addressOf: (image: Image) => string,
  ) {}

  article(): string {
    const { label, title, subtitle, logo, color, page, parts, warnings, footer } = this.layout;
    const kicker = label === title ? '' : element('b', label);
    const titles = kicker + element('h1', title) + element('p', subtitle);
    return [
      `<article style="--color: ${escapeHtml(color)}; max-width: ${page.width}pt">`,
      `<header><div>${titles}</div>${logo ? this.#image(logo.hash, LOGO_BOX, '') : ''}</header>`,
      ...parts.map((part) => this.#part(part)),
      ...warnings.map((warning) => element('p', warning, 'warning')),
      element('footer', footer),
      '</article>',
    ].join('\n');
  }

  #part(part: Part): string {
    switch (part.kind) {
      case 'heading':
        return element('h2', part.text);
      case 'text':
        return element('p', part.text);
      case 'facts':
        return factsOf(part);
      case 'table':
        return tableOf(part);
      case 'pictures':
        return this.#pictures(part);
      case 'pageBreak':
        return '<hr>';
    }
  }

  #pictures({ rows, perRow, role, box }: PartOf<'pictures'>): string {
    const figures = rows.flat().map(({ file, caption }) => {
      const image = this.#image(file.hash, box, caption);
      return `<figure>${image}${element('figcaption', caption)}</figure>`;
    });
    return `<div class="row ${role}" style="--count: ${perRow}">${figures.join('')}</div>`;
  }

  #image(hash: string, box: Size, description: string): string {
    const image = this.images.get(hash);
    if (!image) return element('p', NO_PICTURE);
    const style = `width: ${fitted(image, box).width.toFixed(1)}pt`;
    return `<img src="${this.addressOf(image)}" alt="${escapeHtml(description)}" style="${style}">`;
  }
}

function factsOf({ rows, perRow }: PartOf<'facts'>): string {
  const lists = rows.map((row) => {
    const facts = row.map((it) => `<div>${element('dt', it.label)}${element('dd', it.text)}</div>`);
    return `<dl class="row" style="--count: ${row.length === 1 ? 1 : perRow}">${facts.join('')}</dl>`;
  });
  return lists.join('\n');
}

function tableOf({ columns, rows, totals }: PartOf<'table'>): string {
  const cellsOf = (cells: readonly Cell[], name = 'td'): string =>
    cells
      .map(({ text }, at) => element(name, text, columns[at]?.isNumeric ? 'number' : ''))
      .join('');
  const labels = columns.map(({ label }) => ({ text: label }));
  return [
    '<table>',
    ...columns.map(({ share }) => `<col style="width: ${(share * 100).toFixed(1)}%">`),
    `<thead><tr>${cellsOf(labels, 'th')}</tr></thead>`,
    ...rows.map((row) => `<tr>${cellsOf(row)}</tr>`),
    totals ? `<tr class="totals">${cellsOf(totals)}</tr>` : '',
    '</table>',
  ].join('\n');
}
