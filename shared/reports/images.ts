import { imageMeta } from 'image-meta';
import type { Format } from './formats';
import type { Size } from './layout';

/** Its size is as the format shows it. */
export interface Image extends Size {
  readonly bytes: Uint8Array;
  readonly type: string;
}

export type Images = ReadonlyMap<string, Image>;

const TYPES: Record<Format, readonly string[]> = {
  pdf: ['jpg', 'png'],
  docx: ['jpg', 'png', 'gif'],
  xlsx: ['jpg', 'png', 'gif'],
  html: ['jpg', 'png', 'gif', 'webp'],
};

/** A PNG is unpacked to go into a PDF, and a small file can stand for gigabytes (G12). */
const MAX_PNG_PIXELS = 25_000_000;

/** By its content, not its name. Undefined if the format cannot hold it. */
export function imageOf(bytes: Uint8Array, format: Format): Image | undefined {
  try {
    const { type = '', width, height, orientation = 1 } = imageMeta(bytes);
    if (!width || !height || !TYPES[format].includes(type)) return undefined;
    if (type === 'png' && width * height > MAX_PNG_PIXELS) return undefined;
    // Office programs pass over a camera's note that the picture is to be turned.
    const isTurned = orientation > 4 && (format === 'pdf' || format === 'html');
    const size = isTurned ? { width: height, height: width } : { width, height };
    return { bytes, type, ...size };
  } catch {
    return undefined;
  }
}

export function mediaTypeOf({ type }: Image): string {
  return type === 'jpg' ? 'image/jpeg' : `image/${type}`;
}

/** Stands where a picture could not be printed. */
export const NO_PICTURE = '[Picture not available]';
