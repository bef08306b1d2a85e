import { shortened } from '../expressions/text';
import type { Json } from './document';

export const HTTP_METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;

export const MAX_RETRIES = 5;

const LONGEST_QUOTE = 500;

/** The request of an outside call of the kind `http`. */
export type HttpRequest = Readonly<{
  method: (typeof HTTP_METHODS)[number];
  url: string;
  headers?: Record<string, string>;
  body?: string;
  /** Seconds for each try, within the server's limit. */
  timeout?: number;
  /** Further tries after a network fault, a 429 or a 5xx. */
  retries?: number;
}>;

/** What the call gives, whatever the status. Header names are in lower case. */
export type HttpAnswer = Readonly<{
  status: number;
  headers: Record<string, string>;
  body: Json;
}>;

export function isSuccess({ status }: { status: number }): boolean {
  return status >= 200 && status < 300;
}

/** Conceal secrets first: one that is cut in two can no longer be found. */
export function quoteAnswer(status: number, body: Json): string {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  return `The answer was ${status} ${shortened(text, LONGEST_QUOTE)}`.trim();
}
