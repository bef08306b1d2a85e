import type { Verdict } from '#shared/model/command';
import type { ConnectionState } from './syncer';

export type TabMessage =
  | { readonly kind: 'changed' }
  /** From a new tab, which the leader answers with `state`. */
  | { readonly kind: 'joined' }
  | { readonly kind: 'state'; readonly state: ConnectionState }
  | { readonly kind: 'verdicts'; readonly verdicts: readonly Verdict[] };

/** The tabs that have one device's database open. */
export interface Tabs {
  post(message: TabMessage): void;
  listen(listener: (message: TabMessage) => void): void;
  /** Calls `lead` when this tab's turn comes to hold the connection. It leads until it closes. */
  awaitLead(lead: () => void): void;
  close(): void;
}

export function browserTabs(name: string): Tabs {
  const channel = new BroadcastChannel(name);
  const closing = new AbortController();
  const closed = new Promise((resolve) => closing.signal.addEventListener('abort', resolve));
  return {
    post(message) {
      if (!closing.signal.aborted) channel.postMessage(message);
    },
    listen(listener) {
      channel.onmessage = ({ data }) => listener(data);
    },
    awaitLead(lead) {
      // A page that is not secure has no locks. Every tab then syncs, which is safe but wasteful.
      if (!navigator.locks) return lead();
      const hold = (): Promise<unknown> => {
        lead();
        return closed;
      };
      // The request is rejected only when this tab closes before its turn.
      navigator.locks.request(name, { signal: closing.signal }, hold).catch(() => undefined);
    },
    close() {
      closing.abort();
      channel.close();
    },
  };
}
