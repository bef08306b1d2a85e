import { BarcodeDetector, prepareZXingModule } from 'barcode-detector/ponyfill';
import wasm from 'zxing-wasm/reader/zxing_reader.wasm?url';

// Left to itself, the reader would fetch this from another site.
prepareZXingModule({ overrides: { locateFile: () => wasm } });

const detector = new BarcodeDetector();

/** The different codes in a picture. */
export async function codesIn(picture: Blob | HTMLVideoElement): Promise<string[]> {
  const found = await detector.detect(picture);
  return [...new Set(found.map(({ rawValue }) => rawValue))].filter(Boolean);
}
