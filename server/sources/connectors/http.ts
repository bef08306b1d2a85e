import { hash, randomUUID } from 'node:crypto';
import type { ConnectorOf } from '#shared/model/connectors';
import { isRecord, type Json } from '#shared/model/document';
import { isSuccess, quoteAnswer, type HttpAnswer, type HttpRequest } from '#shared/model/http';
import { Refusal } from '#shared/model/problem';
import { renderRequest } from '#shared/model/request-template';
import { callHttp } from '../../effects/http-call';
import { valueUnder, type Found, type Lister, type Surroundings } from './connector';
import { firstAddress, nextAddress, type Paging } from './paging';

const RETRIES = 2;
const LISTS_SOUGHT_DEEP = 3;

type Layout = Paging & Pick<ConnectorOf<'http'>, 'items' | 'total'>;

export const listHttp: Lister<'http'> = async function* (settings, around) {
  const first = await renderRequest(settings, around.render);
  for await (const entries of pagesOf(first, settings, around)) {
    yield entries.map((value): Found => ({ item: isRecord(value) ? value : { value } }));
  }
};

export async function* pagesOf(
  first: HttpRequest,
  layout: Layout,
  around: Surroundings,
): AsyncIterable<Json[]> {
  const { crawlPages } = around.core.limits;
  const seen = new Set<string>();
  const listed = { pages: 0, items: 0 };
  let total = 0;
  for (let url = firstAddress(first.url, layout); url !== undefined;) {
    if (listed.pages >= crawlPages) {
      throw failure(`A listing may have at most ${crawlPages} pages.`);
    }
    const answer = await fetchPage({ ...first, url }, around);
    const entries = entriesIn(answer.body, layout);
    // An empty page repeats only by its address. Any other may come again under a new one.
    const ends = entries.length > 0 ? [entries.length, entries[0], entries.at(-1)] : url;
    const mark = hash('sha1', JSON.stringify(ends), 'base64');
    if (seen.has(mark)) throw failure('The same page came twice. Check the settings for paging.');
    seen.add(mark);
    listed.pages += 1;
    listed.items += entries.length;
    if (layout.total) total = totalIn(answer.body, layout.total) ?? total;

    yield around.secrets.concealEchoes(entries) as Json[];
    url = nextAddress(layout, { url, answer, isEmpty: entries.length === 0, ...listed });
  }
  if (listed.items < total) throw failure(`Only ${listed.items} of the ${total} items came.`);
}

async function fetchPage(page: HttpRequest, { core, secrets }: Surroundings): Promise<HttpAnswer> {
  const headers = { accept: 'application/json', ...page.headers };
  const called = await callHttp(core, { ...page, headers, retries: RETRIES }, randomUUID());
  const answer = called.answer as HttpAnswer;
  if (isSuccess(answer)) return answer;
  const detail = quoteAnswer(answer.status, secrets.conceal(answer.body));
  throw new Refusal('failed', 'The other system turned the listing down.', { detail });
}

/** An answer without its list is never taken for an empty one. */
function entriesIn(body: Json, { items }: Layout): Json[] {
  const list = items ? valueUnder(body, items) : body;
  if (Array.isArray(list)) return list;
  if (typeof body === 'string') throw failure('The answer is not JSON, or is cut off.');
  const lists = listsIn(body, LISTS_SOUGHT_DEEP);
  const lack = items ? `The answer has no list under "${items}".` : 'The answer is not a list.';
  throw failure(lists[0] ? `${lack} It has one under "${lists[0]}": set "items" to that.` : lack);
}

/** The paths under which an answer has lists. */
function listsIn(holder: Json, depth: number): string[] {
  if (!isRecord(holder) || depth === 0) return [];
  return Object.entries(holder).flatMap(([name, value]) =>
    Array.isArray(value) ? name : listsIn(value, depth - 1).map((path) => `${name}.${path}`),
  );
}

function totalIn(body: Json, path: string): number | undefined {
  const total = Number(valueUnder(body, path) ?? NaN);
  return Number.isInteger(total) ? total : undefined;
}

function failure(message: string): Refusal {
  return new Refusal('failed', message);
}
