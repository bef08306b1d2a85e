import { unescape } from 'node:querystring';
import { errors, request, type Dispatcher } from 'undici';
import type { HttpRequest } from '#shared/model/http';
import type { Core } from '../core';
import { guardedAgent, PrivateAddress } from './guard';

export interface Outgoing extends Pick<HttpRequest, 'method' | 'url' | 'headers' | 'timeout'> {
  readonly body?: string | Buffer;
}

export interface Incoming {
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly text: string;
}

/** No answer came. Its message may name the host, so it is for admins. */
export class NoAnswer extends Error {
  constructor(
    message: string,
    /** Whether another try might go better. */
    readonly isTransient = false,
  ) {
    super(message);
  }
}

const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_REDIRECTS = 5;

/** Any other header may hold a credential, and stays with the origin that it was meant for. */
const HARMLESS_HEADERS = ['accept', 'accept-language', 'user-agent'];

export function isTransient({ status }: Incoming): boolean {
  return status === 429 || status >= 500;
}

/** One try at a request, with its redirects. All that Docket sends over HTTP goes through here. */
export async function exchange({ limits, reach }: Core, first: Outgoing): Promise<Incoming> {
  const seconds = Math.min(first.timeout ?? Infinity, limits.callSeconds);
  const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const agent = guardedAgent(reach.allowHosts ?? []);
  // A signal given to a request is not heard while its socket is still connecting.
  signal.addEventListener('abort', () => void agent.destroy());
  try {
    let outgoing = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects += 1) {
      const incoming = await send(agent, outgoing, limits.callBytes);
      const { location } = incoming.headers;
      if (!REDIRECTS.includes(incoming.status) || !location) return incoming;
      outgoing = redirected(outgoing, incoming.status, addressOf(location, outgoing.url));
    }
    throw new NoAnswer(`The call was redirected more than ${MAX_REDIRECTS} times.`);
  } catch (error) {
    throw signal.aborted ? new NoAnswer(`No answer came in ${seconds} s.`, true) : faultOf(error);
  } finally {
    await agent.destroy();
  }
}

async function send(
  dispatcher: Dispatcher,
  outgoing: Outgoing,
  maxBytes: number,
): Promise<Incoming> {
  const { method, body } = outgoing;
  if (body && Buffer.byteLength(body) > maxBytes) {
    throw new NoAnswer(`A request may hold at most ${maxBytes} bytes.`);
  }
  const url = addressOf(outgoing.url);
  const headers = headersOf(url, outgoing);
  const response = await request(url, { dispatcher, method, headers, body });

  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response.body) {
    size += chunk.length;
    if (size > maxBytes) throw new NoAnswer(`An answer may hold at most ${maxBytes} bytes.`);
    chunks.push(chunk);
  }
  const received = Object.entries(response.headers).map(([name, value]) => [name, String(value)]);
  const text = new TextDecoder().decode(Buffer.concat(chunks));
  return { status: response.statusCode, headers: Object.fromEntries(received), text };
}

function addressOf(text: string, base?: string): URL {
  const url = URL.canParse(text, base) ? new URL(text, base) : undefined;
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new NoAnswer('An address must be a whole one that starts with http:// or https://.');
}

function headersOf({ username, password }: URL, outgoing: Outgoing): Record<string, string> {
  const headers: Record<string, string> = { 'user-agent': 'Docket' };
  if (username || password) {
    const credentials = Buffer.from(unescape(`${username}:${password}`));
    headers.authorization = `Basic ${credentials.toString('base64')}`;
  }
  for (const [name, value] of Object.entries(outgoing.headers ?? {})) {
    // A header goes out with one byte for each character.
    headers[name.toLowerCase()] = Buffer.from(value).toString('latin1');
  }
  return headers;
}

function redirected(from: Outgoing, status: number, to: URL): Outgoing {
  const becomesGet = status === 303 || (status < 303 && from.method === 'POST');
  const { method, body } = becomesGet ? ({ method: 'GET', body: undefined } as const) : from;
  if (to.origin === new URL(from.url).origin) return { ...from, url: to.href, method, body };

  if (body) {
    throw new NoAnswer(`The call was redirected to ${to.origin}, where its body may not go.`);
  }
  const harmless = Object.entries(from.headers ?? {}).filter(([name]) =>
    HARMLESS_HEADERS.includes(name.toLowerCase()),
  );
  return { url: to.href, method, headers: Object.fromEntries(harmless) };
}

function faultOf(error: unknown): NoAnswer {
  if (error instanceof NoAnswer) return error;
  const { message, code } = error as NodeJS.ErrnoException;
  const isLasting = error instanceof PrivateAddress || error instanceof errors.InvalidArgumentError;
  return new NoAnswer(message || `The connection failed with ${code}.`, !isLasting);
}
