const CHECK_EVERY_MS = 60 * 60_000;

/** A new build downloads in the background. Nothing here reloads a page unless it is asked to. */
class Updates {
  isReady = $state(false);
  /** The new build serves every page that loads. This one goes on until its own user is ready. */
  isActive = $state(false);
  #registration: ServiceWorkerRegistration | undefined;
  #isWanted = false;

  watch(): void {
    // Only a build has a service worker, and only a secure page may use it.
    if (!import.meta.env.PROD || !navigator.serviceWorker) return;
    navigator.serviceWorker
      .register('/sw.js')
      .then((registration) => this.#follow(registration))
      .catch(console.warn);
  }

  check(): void {
    this.#registration?.update().catch(() => undefined);
  }

  activate(): void {
    this.#registration?.waiting?.postMessage({ type: 'SKIP_WAITING' });
  }

  /** Reloads, with the new build if one is ready. */
  install(): void {
    this.#isWanted = true;
    if (this.#registration?.waiting) this.activate();
    else location.reload();
  }

  #follow(registration: ServiceWorkerRegistration): void {
    this.#registration = registration;
    const look = (): void => {
      if (registration.waiting && registration.active) this.isReady = true;
      registration.installing?.addEventListener('statechange', look);
    };
    registration.addEventListener('updatefound', look);
    look();
    navigator.serviceWorker.addEventListener('controllerchange', () => {
      this.isActive = this.isReady;
      if (this.#isWanted) location.reload();
    });
    setInterval(() => this.check(), CHECK_EVERY_MS);
  }
}

export const updates = new Updates();
