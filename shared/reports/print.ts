import type { Format } from './formats';
import { imageOf, type Image, type Images } from './images';
import { logosIn, photosIn, type Layout } from './layout';

/** The fonts that ship with Docket. */
export interface BuiltInFont {
  readonly regular: Uint8Array;
  readonly bold: Uint8Array;
  readonly emoji: Uint8Array;
}

export interface PrintJob {
  readonly layout: Layout;
  readonly format: Format;
  /** The pictures and added fonts that could be had, by hash. */
  readonly files: ReadonlyMap<string, Uint8Array>;
}

export interface Printed {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** All are in the file too. */
  readonly warnings: readonly string[];
  /** The names of the pictures that are not in it. */
  readonly gaps: readonly string[];
}

/** It takes seconds for a long report, so it belongs in a thread of its own. */
export async function print(job: PrintJob, loadFont: () => Promise<BuiltInFont>): Promise<Printed> {
  const { format, files } = job;
  const { images, gaps, warnings } = gatherImages(job);
  const layout = printable({ ...job.layout, warnings: [...job.layout.warnings, ...warnings] });
  if (format === 'pdf') {
    const [{ writePdf }, font] = await Promise.all([import('./writers/pdf'), loadFont()]);
    return { ...(await writePdf(layout, images, font, files)), gaps };
  }
  const write = await WRITERS[format]();
  return { bytes: await write(layout, images), warnings: layout.warnings, gaps };
}

type Writer = (layout: Layout, images: Images) => Promise<Printed['bytes']>;

const WRITERS: Record<Exclude<Format, 'pdf'>, () => Promise<Writer>> = {
  docx: async () => (await import('./writers/docx')).writeDocx,
  xlsx: async () => (await import('./writers/xlsx')).writeXlsx,
  html: async () => (await import('./writers/html')).writeHtml,
};

export function gatherImages({ layout, format, files }: PrintJob): {
  images: Images;
  gaps: string[];
  warnings: string[];
} {
  const images = new Map<string, Image>();
  const absent: string[] = [];
  const unfit: string[] = [];
  for (const { hash, name } of [...logosIn(layout), ...photosIn(layout)]) {
    const bytes = files.get(hash);
    const image = bytes && imageOf(bytes, format);
    if (image) images.set(hash, image);
    else (bytes ? unfit : absent).push(name);
  }
  const warnings = [
    absent.length > 0 && `These pictures were not at hand: ${absent.join(', ')}.`,
    unfit.length > 0 && `These pictures are too large, or not JPEG or PNG: ${unfit.join(', ')}.`,
  ];
  return { images, gaps: [...absent, ...unfit], warnings: warnings.filter((it) => it !== false) };
}

/** A control character would make a Word or Excel file unreadable. */
function printable(layout: Layout): Layout {
  const clean = (text: string): string =>
    text
      .toWellFormed()
      .replace(/\r\n?|[\u2028\u2029]/g, '\n')
      .replace(/(?!\n)[\p{Cc}\ufffe\uffff]/gu, ' ');
  return JSON.parse(JSON.stringify(layout), (_, it) => (typeof it === 'string' ? clean(it) : it));
}
