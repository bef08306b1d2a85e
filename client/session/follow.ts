import { NoConnection } from './api';
import { session } from './session.svelte';

export interface Follower<Answer> {
  /** Returns the `after` with which the next reading waits for news, or nothing to stop. */
  take(answer: Answer): number | undefined;
  fail?(error: Error): void;
}

const PACE_MS = 250;
const RETRY_MS = 3000;

/** Reads a path again whenever the server has news of it, through any gap in the connection. */
export async function follow<Answer>(
  path: string,
  { take, fail }: Follower<Answer>,
  signal = new AbortController().signal,
): Promise<void> {
  let after: number | undefined;
  while (!signal.aborted) {
    const waiting = after === undefined ? '' : `${path.includes('?') ? '&' : '?'}after=${after}`;
    try {
      const answer = await session.request<Answer>(path + waiting, { signal });
      after = signal.aborted ? undefined : take(answer);
      if (after === undefined) return;
    } catch (error) {
      if (signal.aborted) return;
      fail?.(error as Error);
      if (!(error instanceof NoConnection)) return;
      after = undefined;
    }
    await new Promise((resolve) => setTimeout(resolve, after === undefined ? RETRY_MS : PACE_MS));
  }
}
