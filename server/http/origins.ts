import type { IncomingHttpHeaders } from 'node:http';
import type { Problem } from '#shared/model/problem';

export const FOREIGN_PAGE: Problem = {
  code: 'forbidden',
  message:
    'This request comes from a page of another site. If that site is this server, set DOCKET_PUBLIC_URL to its address.',
};

/** Whether a browser sends this for a page that is not ours. Other programs name no origin. */
export function isFromForeignPage(headers: IncomingHttpHeaders, publicUrl?: string): boolean {
  const { origin, host, 'sec-fetch-site': site, 'x-forwarded-host': forwarded } = headers;
  // Browsers say so themselves, but only over HTTPS, and not all of them for a WebSocket.
  if (site !== undefined) return site !== 'same-origin' && site !== 'none';
  if (origin === undefined) return false;
  if (!URL.canParse(origin)) return true;

  const page = new URL(origin);
  // Some proxies pass on the name without its port.
  const names = [host, ...(forwarded?.toString().split(',') ?? [])];
  if (names.some((name) => [page.host, page.hostname].includes(name?.trim() ?? ''))) return false;
  if (publicUrl) return page.origin !== new URL(publicUrl).origin;
  // A proxy that hides the name leaves nothing to compare with. No page can add this header.
  return forwarded !== undefined || headers['x-forwarded-for'] === undefined;
}
