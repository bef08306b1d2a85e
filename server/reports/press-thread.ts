import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { parentPort } from 'node:worker_threads';
import { print, type BuiltInFont, type PrintJob } from '#shared/reports/print';

const { resolve } = createRequire(import.meta.url);

async function loadFont(): Promise<BuiltInFont> {
  return {
    regular: await readFile(resolve('dejavu-fonts-ttf/ttf/DejaVuSansCondensed.ttf')),
    bold: await readFile(resolve('dejavu-fonts-ttf/ttf/DejaVuSansCondensed-Bold.ttf')),
    emoji: await readFile(
      resolve('@expo-google-fonts/noto-emoji/400Regular/NotoEmoji_400Regular.ttf'),
    ),
  };
}

// An error ends the thread, which is how the press hears of it.
parentPort?.on('message', async (job: PrintJob) => {
  const printed = await print(job, loadFont);
  parentPort?.postMessage(printed, [printed.bytes.buffer]);
});
