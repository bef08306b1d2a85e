import { getAbortSignal } from 'svelte';
import { on } from 'svelte/events';
import { createSubscriber } from 'svelte/reactivity';
import { follow } from './follow';

const watchVisibility = createSubscriber((update) => on(document, 'visibilitychange', update));

/** The latest answer at a path that has news of runs, while the component that asked lives. */
export class Following<Answer extends { asOf: number }> {
  answer = $state.raw<Answer>();
  failure = $state<string>();

  /** It starts afresh whenever something that `path` reads changes. */
  constructor(path: () => string | undefined, onnews?: () => void) {
    const take = (answer: Answer): number => {
      this.answer = answer;
      this.failure = undefined;
      onnews?.();
      return answer.asOf;
    };
    const fail = ({ message }: Error): void => {
      this.failure = message;
    };
    $effect(() => {
      watchVisibility();
      const followed = path();
      // A browser gives all its tabs six connections between them, so a hidden tab holds none.
      if (followed && !document.hidden) void follow(followed, { take, fail }, getAbortSignal());
    });
  }
}
