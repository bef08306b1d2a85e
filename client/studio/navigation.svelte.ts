import { createContext, untrack } from 'svelte';
import { ROOT } from '#shared/draft/cells';
import { nameIn, objectsAt, pathOf, type Key } from '#shared/draft/read';
import { idOf } from '#shared/draft/tree';
import { crawlName } from '#shared/model/task';
import type { Navigation } from '../session/navigation';
import { OnDemand } from './controls/on-demand.svelte';
import { settingId } from './controls/setting';
import { eventOf, listOf } from './nodes';
import type { Studio } from './studio.svelte';
import {
  SQL_TRIGGERS_PAGE,
  studioPath,
  TAB_OF_LIST,
  TAB_OF_SOURCE_KEY,
  viewIn,
  type View,
} from './views';

/** The control of a setting, or that of its first part. */
function settingAt(node: string, key: Key): Element | null {
  const id = CSS.escape(settingId(node, key));
  return document.querySelector(`[data-setting="${id}"], [data-setting^="${id} "]`);
}

/** A setting that is still empty, such as a filter, may have nothing but buttons. */
function controlIn(setting: Element): HTMLElement | null {
  const entry = setting.querySelector<HTMLElement>('input, select, textarea, [data-editor]');
  return entry ?? setting.querySelector('button');
}

/** Where this admin is in the studio. It is kept in the address, and colleagues are told. */
export class StudioNavigation {
  #view = $state.raw<View>({});

  constructor(
    readonly studio: Studio,
    readonly router: Navigation,
  ) {
    $effect.pre(() => {
      // The router only tells of a change, since it would read an id of digits as a number.
      void router.route.search;
      this.#view = viewIn(location.search);
    });
    $effect(() => {
      const { page, selected } = this;
      untrack(() => studio.presence.share({ page, selected }));
    });
  }

  /** A node's id, or the name of one of the studio's own pages. */
  readonly page = $derived.by(() => {
    const { page } = this.#view;
    // Outside the studio, a source is known only by the name of its runs.
    const source = objectsAt(this.studio.file, 'sources').find(
      (it) => crawlName(nameIn(it)) === page,
    );
    return source ? idOf(source) : page;
  });
  readonly tab = $derived(this.#view.tab);
  readonly selected = $derived(this.#view.selected);

  open(view: View): void {
    this.#show(view, view.page === this.page);
  }

  readonly select = (selected: string | undefined): void => {
    if (selected !== this.selected) this.#show({ ...this.#view, selected }, true);
  };

  /** Opens the page and tab that show a node, selects it, and goes to one of its settings. */
  readonly reveal = async (id: string, key: Key = []): Promise<void> => {
    const path = pathOf(key);
    this.open(this.viewOf(id, path[0]));
    await OnDemand.allShown();
    const setting = path
      .map((_step, end) => settingAt(id, path.slice(0, end + 1)))
      .findLast(Boolean);
    if (setting) controlIn(setting)?.focus();
  };

  viewOf(id: string, key = ''): View {
    const { draft } = this.studio;
    const [, page = ROOT, part] = draft.lineOf(id);
    const selected = part && id;
    const list = listOf(draft, page);
    if (list === 'sqlTriggers') return { page: SQL_TRIGGERS_PAGE, selected: page };
    if (list === 'sources') return { page, tab: TAB_OF_SOURCE_KEY[key] ?? 'connector' };
    if (list !== 'types') return { page, tab: eventOf(draft, id), selected };
    const tab = part ? TAB_OF_LIST[listOf(draft, part)] : (TAB_OF_LIST[key] ?? 'settings');
    return { page, tab, selected };
  }

  #show(view: View, replace: boolean): void {
    this.#view = view;
    const [path = '', search] = studioPath(view).split('?');
    this.router.navigate(path, { search: search && `?${search}`, replace });
  }
}

export const [useStudioNavigation, provideStudioNavigation] = createContext<StudioNavigation>();
