import { version } from '../../package.json';
import type { Facts } from '../replica/reporter';

const NAME_KEY = 'docket.device-name';

export const MEGABYTE = 1_000_000;

/** In megabytes: room for a day's photos. */
export const ENOUGH_SPACE = 200;

/** In order, since Android also calls itself Linux. */
// Not translated: the server stores a device's name.
const KINDS = [
  [/Android.*Mobile/, 'Android phone'],
  [/Android/, 'Android tablet'],
  [/iPhone/, 'iPhone'],
  [/iPad|Macintosh/, 'iPad or Mac'],
  [/Windows/, 'Windows computer'],
  [/CrOS/, 'Chromebook'],
  [/Linux/, 'Linux computer'],
] as const;

export function kindOfDevice(userAgent: string): string | undefined {
  return KINDS.find(([pattern]) => pattern.test(userAgent))?.[1];
}

export function deviceName(): string {
  const kind = kindOfDevice(navigator.userAgent);
  // Not translated, like the kinds.
  return localStorage.getItem(NAME_KEY) ?? kind ?? 'Device';
}

export function nameDevice(name: string): void {
  if (name.trim()) localStorage.setItem(NAME_KEY, name.trim());
  else localStorage.removeItem(NAME_KEY);
}

/** The release and the hash of the page's first script, which changes with any other. */
export function appVersion(): string {
  const script = document.querySelector<HTMLScriptElement>('script[type="module"][src]');
  const build = /-([\w-]{8})\.js$/.exec(script?.src ?? '')?.[1];
  return build ? `${version}+${build}` : version;
}

/** A page that is not secure has no `navigator.storage`. */
export async function readFacts(): Promise<Facts> {
  const { quota, usage = 0 } = (await navigator.storage?.estimate()) ?? {};
  const megabytes = Math.floor(Math.max(0, (quota ?? 0) - usage) / MEGABYTE);
  return {
    name: deviceName(),
    version: appVersion(),
    // Rounded, so that not every photo is news.
    free: quota === undefined ? undefined : Number(megabytes.toPrecision(2)),
    persistent: (await navigator.storage?.persisted()) ?? false,
  };
}
