/** Sharp enough to read a type plate, at about half a megabyte. */
const PHOTO_PIXELS = 2048;
const THUMBNAIL_PIXELS = 320;
const JPEG_QUALITY = 0.85;

export type Picture = ImageBitmap | HTMLCanvasElement;

export class NotAnImage extends Error {}

/** The browser turns it upright, by the camera's note of how it was held. */
export async function withPicture<T>(
  blob: Blob,
  use: (picture: ImageBitmap) => Promise<T>,
): Promise<T> {
  const picture = await createImageBitmap(blob)
    .catch(async () => (await import('./heic')).decodeHeic(blob))
    .catch((cause) => {
      throw new NotAnImage('This device cannot read it as a photo.', { cause });
    });
  return use(picture).finally(() => picture.close());
}

/** Lays pictures over each other on white, in the shape of the first and no larger than `pixels`. */
export function flatten(
  layers: readonly [Picture, ...Picture[]],
  type: 'image/jpeg' | 'image/png',
  pixels = PHOTO_PIXELS,
): Promise<Blob> {
  const [{ width, height }] = layers;
  const scale = Math.min(1, pixels / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.fillStyle = '#fff';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = 'high';
  for (const layer of layers) context.drawImage(layer, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type, quality: JPEG_QUALITY });
}

export function thumbnailOf(blob: Blob): Promise<Blob> {
  return withPicture(blob, (picture) => flatten([picture], 'image/jpeg', THUMBNAIL_PIXELS));
}

/** Upright, scaled down, with any drawing on it, and without the camera's own notes. */
export async function photoOf(blob: Blob, name: string, ...drawing: Picture[]): Promise<File> {
  const type = 'image/jpeg';
  const photo = await withPicture(blob, (picture) => flatten([picture, ...drawing], type));
  return new File([photo], `${name.replace(/\.\w+$/, '')}.jpg`, { type });
}
