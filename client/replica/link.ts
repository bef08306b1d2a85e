import type { Verdict } from '#shared/model/command';
import type { Endpoint } from './connection';
import type { Device } from './device';
import type { ConnectionState, Syncer } from './syncer';
import type { TabMessage, Tabs } from './tabs';

/** The way to the server, the same from every tab. One of them holds it and tells the others. */
export class Link {
  state: ConnectionState = 'connecting';
  #endpoint: Endpoint | undefined;
  #isLeading = false;
  #Syncer: typeof Syncer | undefined;
  #syncer: Syncer | undefined;
  readonly #verdictListeners = new Set<(verdict: Verdict) => void>();

  constructor(
    readonly device: Device,
    readonly tabs: Tabs,
  ) {
    tabs.listen((message) => this.#hear(message));
    tabs.post({ kind: 'joined' });
    tabs.awaitLead(() => {
      this.#isLeading = true;
      // The last leader may have been killed between a write and its word of it.
      this.#tell({ kind: 'changed' });
      this.#restart();
    });
  }

  async connect(endpoint: Endpoint): Promise<void> {
    this.#endpoint = endpoint;
    // Yjs comes with it, and the first screen needs neither.
    this.#Syncer ??= (await import('./syncer')).Syncer;
    this.#restart();
  }

  get token(): string | undefined {
    return this.#endpoint?.token;
  }

  onVerdict(listener: (verdict: Verdict) => void): () => void {
    this.#verdictListeners.add(listener);
    return () => this.#verdictListeners.delete(listener);
  }

  retryNow(): void {
    this.#syncer?.retryNow();
  }

  close(): void {
    this.#isLeading = false;
    this.#syncer?.close();
    this.tabs.close();
  }

  #restart(): void {
    if (!this.#isLeading || !this.#endpoint || !this.#Syncer) return;
    this.#syncer?.close();
    this.#tell({ kind: 'state', state: 'connecting' });
    this.#syncer = new this.#Syncer(this.device, this.#endpoint, {
      state: (state) => this.#tell({ kind: 'state', state }),
      verdicts: (verdicts) => this.#tell({ kind: 'verdicts', verdicts }),
    });
  }

  #tell(message: TabMessage): void {
    this.#hear(message);
    this.tabs.post(message);
  }

  #hear(message: TabMessage): void {
    if (message.kind === 'changed') this.device.refresh().catch(this.device.report);
    for (const verdict of message.kind === 'verdicts' ? message.verdicts : []) {
      for (const listener of this.#verdictListeners) listener(verdict);
    }
    if (message.kind === 'joined' && this.#isLeading) {
      this.tabs.post({ kind: 'state', state: this.state });
    }
    if (message.kind === 'state' && message.state !== this.state) {
      this.state = message.state;
      this.device.notify();
    }
  }
}
