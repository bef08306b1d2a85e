import type { Problem } from '#shared/model/problem';
import { language } from './language';
import type { Phrasebook } from './phrasebook';

let phrasebook = $state.raw<Phrasebook>();
let loading: Promise<void> | undefined;

async function load(): Promise<void> {
  const [{ Phrasebook }, catalog] = await Promise.all([
    import('./phrasebook'),
    import(`../../languages/${language}/sentences.po`),
  ]);
  phrasebook = new Phrasebook(catalog.default);
}

/** It is large, and no first screen needs it. Without it, its sentences stay English. */
export function loadPhrasebook(): void {
  if (language !== 'en') loading ??= load().catch(console.warn);
}

/** For text from `shared/` or the server, which is English. Call it where the text is shown. */
export function translate(text: string): string;
export function translate(text: string | undefined): string | undefined;
export function translate(text: string | undefined): string | undefined {
  if (!text) return text;
  loadPhrasebook();
  return phrasebook?.translate(text) ?? text;
}

/** For text that is more often the app's own than Docket's. So it is no reason to load anything. */
export function translateWarily(text: string): string {
  return phrasebook?.translateWarily(text) ?? text;
}

export function explain({ code, message }: Problem): string {
  return code === 'vetoed' || code === 'condition' ? translateWarily(message) : translate(message);
}
