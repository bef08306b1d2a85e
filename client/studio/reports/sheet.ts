import { mediaTypeOf, type Image } from '#shared/reports/images';
import { gatherImages, type PrintJob } from '#shared/reports/print';
import { Markup, STYLE } from '#shared/reports/writers/html';

/**
 * Shows a report as its HTML file would look, apart from the studio's own styles. A frame would
 * not do: the page's security policy allows it no style element. Gives the way to clean up.
 */
export function showSheet(host: HTMLElement, job: PrintJob): () => void {
  const addresses: string[] = [];
  function addressOf(image: Image): string {
    const bytes = image.bytes as Uint8Array<ArrayBuffer>;
    const address = URL.createObjectURL(new Blob([bytes], { type: mediaTypeOf(image) }));
    addresses.push(address);
    return address;
  }

  const style = new CSSStyleSheet();
  style.replaceSync(STYLE);
  const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [style];
  root.innerHTML = new Markup(job.layout, gatherImages(job).images, addressOf).article();
  return () => addresses.forEach((address) => URL.revokeObjectURL(address));
}
