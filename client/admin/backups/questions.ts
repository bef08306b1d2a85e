import type { Confirmation } from '../../ui/notices.svelte';

export const QUESTIONS = {
  release: {
    title: 'Release all that is held?',
    message: 'Whatever went out before the restore goes out a second time.',
    yes: 'Release all',
  },
  drop: {
    title: 'Drop all that is held?',
    message: 'None of it goes out. Each stays in the queue as a cancelled run.',
    yes: 'Drop all',
    danger: true,
  },
  goAhead: {
    title: 'Stop waiting for other devices?',
    message: 'This work is applied now. Earlier work that comes back later may then be refused.',
    yes: 'Stop waiting',
  },
  call: {
    title: 'Call the other system again?',
    message: 'It was probably called before the restore. It gets the same Idempotency-Key.',
    yes: 'Call again',
  },
  forget: {
    title: 'Forget these documents?',
    message: 'The devices no longer have them, so this is the last copy.',
    yes: 'Forget them',
    danger: true,
  },
} satisfies Record<string, Confirmation>;
