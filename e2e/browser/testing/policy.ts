import type { BrowserContext } from '@playwright/test';

/** Chromium writes each breach of the content security policy to the console, from workers too. */
export function onViolation(context: BrowserContext, hear: (text: string) => void) {
  context.on('console', (message) => {
    if (/Content.Security.Policy/i.test(message.text())) hear(message.text());
  });
}
