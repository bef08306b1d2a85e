import loadLibrary from 'libheif-js/libheif-wasm/libheif.js';
import wasm from 'libheif-js/libheif-wasm/libheif.wasm?url';

/** The library's own types leave out its decoder. */
interface Library {
  readonly HeifDecoder: new () => { decode(bytes: Uint8Array): HeifImage[] };
}

interface HeifImage {
  get_width(): number;
  get_height(): number;
  display(target: ImageData, done: (filled: ImageData | null) => void): void;
}

async function decode(blob: Blob): Promise<ImageData | null> {
  const wasmBinary = await (await fetch(wasm)).arrayBuffer();
  const library = (await loadLibrary({ wasmBinary })) as unknown as Library;
  const [image] = new library.HeifDecoder().decode(new Uint8Array(await blob.arrayBuffer()));
  if (!image) return null;
  const pixels = new ImageData(image.get_width(), image.get_height());
  return new Promise((resolve) => image.display(pixels, resolve));
}

addEventListener('message', async ({ data }: MessageEvent<Blob>) => {
  const pixels = await decode(data).catch(() => null);
  postMessage(pixels, { transfer: pixels ? [pixels.data.buffer] : [] });
});

// The library decodes in a timer of its own, where nobody can catch what goes wrong.
addEventListener('unhandledrejection', () => postMessage(null));
