import { notices } from './notices.svelte';

/** For a button that asks something of the server: says why, if that fails. */
export async function attempt(work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    notices.tell('error', (error as Error).message);
  }
}
