import type { MessageLevel } from '#shared/model/command';

export interface Toast {
  readonly level: MessageLevel;
  readonly message: string;
  readonly link?: { readonly label: string; readonly href: string };
}

export interface Confirmation {
  readonly title: string;
  readonly message: string;
  readonly yes: string;
  readonly no?: string;
  readonly danger?: boolean;
}

const TOAST_MS = 6000;
const MAX_TOASTS = 3;

/** What the app tells or asks its user outside any page. `Notices.svelte` shows it. */
class Notices {
  toasts = $state.raw<readonly Toast[]>([]);
  question = $state.raw<Confirmation & { answer(yes: boolean): void }>();
  /** In pixels: the height of the bars that toasts stay above, and of the toasts themselves. */
  floor = $state(0);
  height = $state(0);

  /** An error, or a toast with a link, stays until it is dismissed. */
  tell(level: MessageLevel, message: string, link?: Toast['link']): void {
    const toast = { level, message, link };
    const others = this.toasts.filter((other) => other.message !== message);
    this.toasts = [...others, toast].slice(-MAX_TOASTS);
    if (level !== 'error' && !link) setTimeout(() => this.dismiss(toast), TOAST_MS);
  }

  dismiss(toast: Toast): void {
    this.toasts = this.toasts.filter((other) => other !== toast);
  }

  /** A question that is still open counts as declined. */
  confirm(confirmation: Confirmation): Promise<boolean> {
    this.question?.answer(false);
    return new Promise((resolve) => {
      const answer = (isYes: boolean): void => {
        this.question = undefined;
        resolve(isYes);
      };
      this.question = { ...confirmation, answer };
    });
  }
}

export const notices = new Notices();
