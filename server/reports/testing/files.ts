import { encode } from 'jpeg-js';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';

export async function pagesOf(pdf: Uint8Array) {
  const document = await getDocument({ data: new Uint8Array(pdf) }).promise;
  const pages: string[] = [];
  for (let number = 1; number <= document.numPages; number += 1) {
    const { items } = await (await document.getPage(number)).getTextContent();
    const text = items.map(({ str, hasEOL }) => (hasEOL ? `${str} ` : str)).join('');
    pages.push(text.replace(/\s+/g, ' '));
  }
  await document.destroy();
  return pages;
}

export async function textOf(pdf: Uint8Array) {
  return (await pagesOf(pdf)).join(' ');
}

export function jpeg(shade: number, width = 64, height = 48) {
  const data = Buffer.alloc(width * height * 4).map((_, at) => (at % 4 === 0 ? shade : at % 251));
  return encode({ data, width, height }, 80).data;
}
