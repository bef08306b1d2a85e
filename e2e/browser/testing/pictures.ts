import { expect, type Locator, type Page } from '@playwright/test';

/** The APP1 segment of a camera that was held on its side: Exif orientation 6. */
const TURNED = Buffer.from(
  'ffe100224578696600004d4d002a00000008000101120003000000010006000000000000',
  'hex',
);

interface Painting {
  readonly width?: number;
  readonly height?: number;
  /** Colours of equal bands, from left to right. */
  readonly bands: readonly string[];
  /** Makes the file large, as a real photo's detail does. */
  readonly isGrainy?: boolean;
}

export async function jpeg(page: Page, name: string, painting: Painting) {
  const url = await page.evaluate(({ width = 800, height = 600, bands, isGrainy }) => {
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const context = canvas.getContext('2d');
    bands.forEach((colour, index) => {
      context.fillStyle = colour;
      context.fillRect((index * width) / bands.length, 0, width, height);
    });
    if (isGrainy) {
      const image = context.getImageData(0, 0, width, height);
      for (let at = 0, seed = 1; at < image.data.length; at += 4) {
        image.data[at + 1] = (seed = (seed * 48_271) % 2_147_483_647) % 256;
      }
      context.putImageData(image, 0, 0);
    }
    return canvas.toDataURL('image/jpeg');
  }, painting);
  return { name, mimeType: 'image/jpeg', buffer: Buffer.from(url.split(',')[1], 'base64') };
}

/** The same pixels, with the note that they are to be turned a quarter clockwise. */
export function turned({ buffer, ...file }) {
  return { ...file, buffer: Buffer.concat([buffer.subarray(0, 2), TURNED, buffer.subarray(2)]) };
}

/** The modules of the EAN-13 code 5901234123457: guard, six digits, guard, six digits, guard. */
const EAN =
  '101 0001011 0100111 0110011 0010011 0111101 0011101 01010 ' +
  '1100110 1101100 1000010 1011100 1001110 1000100 101';

export function barcode(page: Page) {
  const modules = [...`${'0'.repeat(15)}${EAN.replaceAll(' ', '')}${'0'.repeat(15)}`];
  const bands = modules.map((bit) => (bit === '1' ? '#222' : '#eee'));
  return jpeg(page, 'label.jpg', { width: 500, height: 200, bands });
}

/** An image's size, and the strongest of red, green and blue at each point, given in fractions. */
export async function inspect(image: Locator, ...points: [number, number][]) {
  await expect(image).toHaveJSProperty('complete', true);
  return image.evaluate((element: HTMLImageElement, places) => {
    const { naturalWidth: width, naturalHeight: height } = element;
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(element, 0, 0);
    const colours = places.map(([x, y]) => {
      const levels = [...context.getImageData(x * width, y * height, 1, 1).data].slice(0, 3);
      return ['red', 'green', 'blue'][levels.indexOf(Math.max(...levels))];
    });
    return { width, height, colours };
  }, points);
}

/** A stroke through the middle, from left to right. */
export async function strike(canvas: Locator) {
  const { x, y, width, height } = await canvas.boundingBox();
  const { mouse } = canvas.page();
  await mouse.move(x + width * 0.2, y + height / 2);
  await mouse.down();
  await mouse.move(x + width * 0.8, y + height / 2, { steps: 20 });
  await mouse.up();
}
