/** Many phones save photos as HEIC, which only Safari reads. The thread takes its memory with it. */
export async function decodeHeic(blob: Blob): Promise<ImageBitmap> {
  const thread = new Worker(new URL('./heic-thread.ts', import.meta.url), { type: 'module' });
  try {
    const pixels = await new Promise<ImageData | null>((resolve, reject) => {
      thread.addEventListener('message', ({ data }) => resolve(data));
      thread.addEventListener('error', reject);
      thread.postMessage(blob);
    });
    if (!pixels) throw new Error('It is no HEIC image.');
    return await createImageBitmap(pixels);
  } finally {
    thread.terminate();
  }
}
