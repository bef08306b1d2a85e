import { MISDIRECTED, Refusal, type Problem } from '#shared/model/problem';

/** Nothing that can be trusted came back: the network, a proxy or a Wi-Fi portal is in the way. */
export class NoConnection extends Error {
  constructor(message = 'There is no connection to the server. Try again when you are online.') {
    super(message);
  }
}

export interface Call {
  readonly method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** A file is sent as it is, and anything else as JSON. */
  readonly body?: unknown;
  readonly token?: string;
  /** A write that is sent again with the same key takes effect once. */
  readonly key?: string;
  /** The answer is a file, which takes as long as it takes. */
  readonly isDownload?: boolean;
  /** Lets the call outlive the page. */
  readonly keepalive?: boolean;
  /** For an upload, or a reading that waits for news: it gets longer to answer, and can be called off. */
  readonly signal?: AbortSignal;
}

const READ_TIMEOUT_MS = 20_000;
const WAIT_TIMEOUT_MS = 45_000;
const MAX_TRIES = 100;

/** Gives Docket's own answer, or throws its `Refusal`. Any other reply is `NoConnection`. */
export async function request<Answer>(path: string, call: Call = {}): Promise<Answer> {
  const response = await send(path, call).catch(() => undefined);
  if (response?.status === 204) return undefined as Answer;
  const isFile = call.isDownload && response?.ok && response.headers.has('content-disposition');
  const answer = await (isFile ? response.blob() : response?.json())?.catch(() => undefined);
  if (!response || typeof answer !== 'object' || answer === null) throw new NoConnection();
  if (response.ok) return answer;

  const problem: Partial<Problem> | undefined = answer.error;
  // A full disk passes as an outage does, but has its own words.
  if (response.status === 507) throw new NoConnection(problem?.message);
  if (!problem?.code || !problem.message || response.status > 500) throw new NoConnection();
  throw Refusal.of(problem as Problem);
}

async function send(path: string, call: Call, triesLeft = MAX_TRIES): Promise<Response> {
  const response = await fetch(`/api${path}`, optionsFor(call));
  const isLast = response.status !== MISDIRECTED || triesLeft === 1;
  return isLast ? response : send(path, call, triesLeft - 1);
}

function deadlineOf({ signal }: Call): AbortSignal {
  if (!signal) return AbortSignal.timeout(READ_TIMEOUT_MS);
  return AbortSignal.any([signal, AbortSignal.timeout(WAIT_TIMEOUT_MS)]);
}

function optionsFor(call: Call): RequestInit {
  const { method = 'GET', body, token, keepalive } = call;
  const headers = new Headers();
  if (token) headers.set('Authorization', `Bearer ${token}`);
  if (call.key) headers.set('Idempotency-Key', call.key);
  const signal =
    (method === 'GET' && !call.isDownload) || call.signal ? deadlineOf(call) : undefined;
  const options: RequestInit = { method, headers, signal, keepalive, redirect: 'error' };
  if (body === undefined) return options;
  if (body instanceof Blob) return { ...options, body };
  headers.set('Content-Type', 'application/json');
  return { ...options, body: JSON.stringify(body) };
}
