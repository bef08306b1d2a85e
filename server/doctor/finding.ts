import type { ServerOptions } from '../start';

/** The doctor takes the server's own settings. */
export type Settings = ServerOptions;

export interface Finding {
  /** A fault stops work or loses it. A warning may yet. */
  readonly state: 'ok' | 'warning' | 'fault';
  readonly text: string;
  readonly remedy?: string;
}

export type Findings = AsyncIterable<Finding> | Iterable<Finding>;

export function ok(text: string): Finding {
  return { state: 'ok', text };
}

export function warning(text: string, remedy: string): Finding {
  return { state: 'warning', text, remedy };
}

export function fault(text: string, remedy: string): Finding {
  return { state: 'fault', text, remedy };
}

/** The message of any error, as a sentence. A refused connection may have only a code. */
export function causeOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return `${(message || String(code)).replace(/\.$/, '')}.`;
}
