import type { ConnectorOf } from '#shared/model/connectors';
import type { HttpAnswer } from '#shared/model/http';
import { Refusal } from '#shared/model/problem';
import { valueUnder } from './connector';

export type Paging = Pick<ConnectorOf<'http'>, 'paging' | 'next' | 'parameter' | 'firstPage'>;

/** A page that has come, with the counts of all so far. */
interface Page {
  readonly url: string;
  readonly answer: HttpAnswer;
  readonly isEmpty: boolean;
  readonly pages: number;
  readonly items: number;
}

const LINKS = /<([^<>]*)>([^<]*)/g;
const IS_NEXT = /;\s*rel\s*=\s*(next\b|"([^"]* )?next[ "])/i;

export function firstAddress(url: string, paging: Paging): string | undefined {
  if (!URL.canParse(url)) return url;
  if (paging.paging === 'page') return withParameter(url, paging, paging.firstPage);
  return paging.paging === 'offset' ? withParameter(url, paging, 0) : url;
}

/** Undefined after the last page. A short page ends nothing, since a server may cap their size. */
export function nextAddress(paging: Paging, page: Page): string | undefined {
  const { url, answer, isEmpty } = page;
  switch (paging.paging) {
    case 'page':
      return isEmpty ? undefined : withParameter(url, paging, paging.firstPage + page.pages);
    case 'offset':
      return isEmpty ? undefined : withParameter(url, paging, page.items);
    case 'cursor': {
      const cursor = pointerIn(answer, paging);
      return cursor && withParameter(url, paging, cursor);
    }
    case 'next':
      return followed(pointerIn(answer, paging), url);
    case 'link': {
      const links = [...(answer.headers.link ?? '').matchAll(LINKS)];
      return followed(links.find(([, , rest = '']) => IS_NEXT.test(rest))?.[1], url);
    }
  }
}

function withParameter(url: string, { paging, parameter }: Paging, value: string | number): string {
  const address = new URL(url);
  address.searchParams.set(parameter ?? paging, String(value));
  return address.href;
}

function pointerIn({ body }: HttpAnswer, { next = '' }: Paging): string | undefined {
  const pointer = valueUnder(body, next) ?? '';
  if (pointer === '' || pointer === false) return undefined;
  if (typeof pointer === 'string' || typeof pointer === 'number') return String(pointer);
  throw new Refusal('failed', `What the answer has under "${next}" is no address or cursor.`);
}

/** The headers and the body may hold secrets, so they go to no other origin (G6). */
function followed(link: string | undefined, from: string): string | undefined {
  if (link === undefined) return undefined;
  const { origin, username, password } = new URL(from);
  const next = URL.canParse(link, from) ? new URL(link, from) : undefined;
  if (next?.origin === origin) return Object.assign(next, { username, password }).href;
  throw new Refusal('failed', `The next page is not on ${origin}, so it was not asked for.`);
}
