import { expect, test } from 'vitest';
import { notices } from './notices.svelte';

test('a question that takes the place of another stays until it is answered', async () => {
  const first = notices.confirm({ title: 'First', message: '', yes: 'Yes' });
  const second = notices.confirm({ title: 'Second', message: '', yes: 'Yes' });
  expect(await first).toBe(false);
  expect(notices.question?.title).toBe('Second');

  notices.question?.answer(true);
  expect(await second).toBe(true);
  expect(notices.question).toBeUndefined();
});
