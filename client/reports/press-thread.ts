import emoji from '@expo-google-fonts/noto-emoji/400Regular/NotoEmoji_400Regular.ttf?url';
import bold from 'dejavu-fonts-ttf/ttf/DejaVuSansCondensed-Bold.ttf?url';
import regular from 'dejavu-fonts-ttf/ttf/DejaVuSansCondensed.ttf?url';
import { print, type BuiltInFont, type PrintJob } from '#shared/reports/print';

async function bytesAt(url: string): Promise<Uint8Array> {
  return new Uint8Array(await (await fetch(url)).arrayBuffer());
}

async function loadFont(): Promise<BuiltInFont> {
  return {
    regular: await bytesAt(regular),
    bold: await bytesAt(bold),
    emoji: await bytesAt(emoji),
  };
}

addEventListener('message', ({ data }: MessageEvent<PrintJob>) => {
  print(data, loadFont).then((printed) => postMessage(printed), reportError);
});
