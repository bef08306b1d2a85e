import { adminPath, type Navigation } from '../session/navigation';

/** Goes to an address without a step in the browser's history. */
export function replaceAddress({ navigate }: Navigation, href: string): void {
  const { pathname, search } = new URL(href, location.origin);
  navigate(pathname, { search, replace: true });
}

type Values<Key extends string> = Partial<Record<Key | 'cursor', string>>;

/** What narrows the list of an admin screen, and which page of it is open. */
export class AddressFilter<Key extends string> {
  constructor(
    readonly navigation: Navigation,
    readonly tab: string,
    readonly keys: readonly Key[],
  ) {}

  /** Reactive. */
  get values(): Values<Key> {
    // The router only tells of a change, since it would read the username 007 as the number 7.
    void this.navigation.route.search;
    const known: readonly string[] = [...this.keys, 'cursor'];
    const given = [...new URLSearchParams(location.search)].filter(([key]) => known.includes(key));
    return Object.fromEntries(given) as Values<Key>;
  }

  /** Starts again at the first page. */
  narrow(change: Values<Key>): void {
    const values = { ...this.values, ...change, cursor: undefined };
    replaceAddress(this.navigation, adminPath(this.tab, values));
  }

  /** Without a cursor, that of the first page. */
  pathOfPage(cursor?: string): string {
    return adminPath(this.tab, { ...this.values, cursor });
  }
}
