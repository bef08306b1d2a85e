import { tick, type Component } from 'svelte';

/** A component whose code is fetched when it is first shown. After that it shows at once. */
export class OnDemand<Props extends object> {
  static #loads: Promise<unknown>[] = [];
  Content = $state.raw<Component<Props>>();
  hasFailed = $state(false);

  /** Waits until the page is complete. A part that arrives may ask for further parts. */
  static async allShown(): Promise<void> {
    let awaited = -1;
    while (awaited < this.#loads.length) {
      awaited = this.#loads.length;
      await Promise.all(this.#loads);
      await tick();
    }
  }

  #load: Promise<unknown> | undefined;

  constructor(readonly source: () => Promise<{ default: Component<Props> }>) {}

  load(): void {
    if (this.#load) return;
    this.#load = this.source().then(
      (module) => (this.Content = module.default),
      () => (this.hasFailed = true),
    );
    OnDemand.#loads.push(this.#load);
  }
}
