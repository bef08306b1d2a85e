import pdfmake from 'pdfmake';
import type { Content, TDocumentDefinitions, TFontDictionary } from 'pdfmake/interfaces';
import type { Images } from '../images';
import { MARGIN, COLORS, type Layout } from '../layout';
import type { BuiltInFont, Printed, PrintJob } from '../print';
import { PdfContent } from './pdf-content';
import { Typesetter, type Face } from './typesetter';

// All that a report holds is handed over as bytes. A browser has no files to keep it from.
pdfmake.setUrlAccessPolicy(() => false);
pdfmake.setLocalAccessPolicy?.(() => false);

const HEAD_ROOM = 56;

export async function writePdf(
  layout: Layout,
  images: Images,
  { emoji, ...builtIn }: BuiltInFont,
  files: PrintJob['files'],
): Promise<Omit<Printed, 'gaps'>> {
  const main = { name: 'main', ...builtIn };
  const added = layout.fonts.flatMap(({ hash }) => {
    const bytes = files.get(hash);
    return bytes ? { name: hash, regular: bytes, bold: bytes } : [];
  });
  const others = [...added, { name: 'emoji', regular: emoji, bold: emoji }];
  const typesetter = new Typesetter(main, others);
  const content = new PdfContent(layout, images, typesetter);
  const body = content.body();
  const header = (): Content => content.margin(layout.header, '', 26);
  const footer = (page: number, pages: number): Content =>
    content.margin(layout.footer, layout.pageNumbers ? `${page} / ${pages}` : '', 20);
  // The margins are set last, when it would be too late to hear of a glyph that they lack.
  typesetter.set(layout.header + layout.footer);
  const warnings = [...layout.warnings, ...typesetter.warnings];

  const definition: TDocumentDefinitions = {
    info: { title: layout.title, creator: 'Docket', creationDate: new Date(layout.at) },
    language: layout.locale,
    pageSize: layout.page,
    pageOrientation: layout.page.width > layout.page.height ? 'landscape' : 'portrait',
    pageMargins: [MARGIN, HEAD_ROOM],
    defaultStyle: { font: main.name, fontSize: 9.5, lineHeight: 1.15, color: COLORS.ink },
    images: asSources(Object.fromEntries([...images].map(([hash, { bytes }]) => [hash, bytes]))),
    header: (page) => (page > 1 ? header() : null),
    footer,
    content: [...body, ...warnings.map((warning) => content.warning(warning))],
  };
  pdfmake.setFonts(fontsOf([main, ...others]));
  return { bytes: owned(await pdfmake.createPdf(definition).getBuffer()), warnings };
}

/** A small buffer may be part of a pool, which cannot leave its thread. A large one is not copied. */
function owned(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const isWhole = bytes.byteLength === bytes.buffer.byteLength;
  return isWhole ? new Uint8Array(bytes.buffer as ArrayBuffer) : new Uint8Array(bytes);
}

function fontsOf(faces: readonly Face[]): TFontDictionary {
  const entries = faces.map(({ name, regular, bold }) => [
    name,
    { normal: [regular], bold: [bold] },
  ]);
  return Object.fromEntries(entries);
}

/** pdfmake takes bytes for a source, though its types know only of addresses. */
function asSources(images: Record<string, Uint8Array>): TDocumentDefinitions['images'] {
  return images as unknown as Record<string, string>;
}
