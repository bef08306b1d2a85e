import type { InboxEntry } from '#shared/model/inbox';
import type { Confirmation } from '../../ui/notices.svelte';

export const DISCARD_QUESTION: Confirmation = {
  title: 'Discard this work?',
  message: 'It leaves every inbox, and nobody can apply its values after that.',
  yes: 'Discard',
  danger: true,
};

export function applyLabel({ problem }: InboxEntry): string {
  if (!problem) return 'Use mine';
  return problem.question ? 'Yes, go ahead' : 'Try again';
}
