import { registerSW } from 'virtual:pwa-register';

const CHECK_EVERY_MS = 60 * 60_000;

/** A new build downloads in the background, and starts only when the user says so. */
class Updates {
  isReady = $state(false);
  #activate: (() => Promise<void>) | undefined;
  #isWanted = false;
  /** Another tab has taken the update. This one goes on until its own user is ready. */
  #isActive = false;

  watch(): void {
    this.#activate = registerSW({
      onNeedRefresh: () => (this.isReady = true),
      onNeedReload: () => {
        this.#isActive = true;
        if (this.#isWanted) location.reload();
      },
      onRegisteredSW: (_, registration) => {
        setInterval(() => registration?.update().catch(() => undefined), CHECK_EVERY_MS);
      },
    });
  }

  async install(): Promise<void> {
    this.#isWanted = true;
    if (this.#isActive) location.reload();
    else await this.#activate?.();
  }
}

export const updates = new Updates();
