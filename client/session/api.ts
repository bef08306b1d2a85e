import { Refusal, type Problem } from '#shared/model/problem';

/** Nothing that can be trusted came back: the network, a proxy or a Wi-Fi portal is in the way. */
export class NoConnection extends Error {
  constructor() {
    super('There is no connection to the server. Try again when you are online.');
  }
}

export interface Call {
  readonly method?: 'GET' | 'POST' | 'PUT' | 'PATCH';
  /** A file is sent as it is, and anything else as JSON. */
  readonly body?: unknown;
  readonly token?: string;
  /** Lets the call outlive the page. */
  readonly keepalive?: boolean;
}

const READ_TIMEOUT_MS = 20_000;

/** Gives Docket's own answer, or throws its `Refusal`. Any other reply is `NoConnection`. */
export async function request<Answer>(path: string, call: Call = {}): Promise<Answer> {
  const response = await fetch(`/api${path}`, optionsFor(call)).catch(() => undefined);
  if (response?.status === 204) return undefined as Answer;
  const answer = await response?.json().catch(() => undefined);
  if (!response || typeof answer !== 'object' || answer === null) throw new NoConnection();
  if (response.ok) return answer;

  const problem: Partial<Problem> | undefined = answer.error;
  if (!problem?.code || !problem.message || response.status > 500) throw new NoConnection();
  throw Refusal.of(problem as Problem);
}

function optionsFor({ method = 'GET', body, token, keepalive }: Call): RequestInit {
  const headers = new Headers();
  if (token) headers.set('Authorization', `Bearer ${token}`);
  const signal = method === 'GET' ? AbortSignal.timeout(READ_TIMEOUT_MS) : undefined;
  const options: RequestInit = { method, headers, signal, keepalive, redirect: 'error' };
  if (body === undefined) return options;
  if (body instanceof Blob) return { ...options, body };
  headers.set('Content-Type', 'application/json');
  return { ...options, body: JSON.stringify(body) };
}
