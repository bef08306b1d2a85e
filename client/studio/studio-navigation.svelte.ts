import { untrack } from 'svelte';
import { ROOT } from '#shared/draft/cells';
import type { Navigation } from '../session/navigation';
import { OnDemand } from './controls/on-demand.svelte';
import { studioPath, TAB_OF_LIST, viewIn, type View } from './views';
import type { Studio } from './studio.svelte';

/** Where this admin is in the studio. It is kept in the address, and colleagues are told. */
export class StudioNavigation {
  #view = $state.raw<View>({});

  constructor(
    readonly studio: Studio,
    readonly router: Navigation,
  ) {
    $effect.pre(() => {
      // The router would read an id that is all digits as a number.
      if (router.route.search) {
        this.#view = viewIn(location.search);
      }
    });
    $effect(() => {
      const { page, selected } = this;
      untrack(() => studio.presence.share({ page, selected }));
    });
  }

  /** A node's id, or the name of one of the studio's own pages. */
  readonly page = $derived(this.#view.page);
  readonly tab = $derived(this.#view.tab);
  readonly selected = $derived(this.#view.selected);

  open(view: View): void {
    this.#show(view, view.page === this.page);
  }

  readonly select = (selected: string | undefined): void => {
    if (selected !== this.selected) this.#show({ ...this.#view, selected }, true);
  };

  /** Opens the page and tab that show a node, selects it, and goes to one of its settings. */
  readonly reveal = async (id: string, key?: string): Promise<void> => {
    this.open(this.#viewOf(id, key));
    await OnDemand.allShown();
    const setting = document.querySelector(`[data-setting="${CSS.escape(`${id} ${key}`)}"]`);
    setting?.querySelector<HTMLElement>('input, select, textarea, [data-editor]')?.focus();
  };

  #viewOf(id: string, key = ''): View {
    const { draft } = this.studio;
    const [, page = ROOT, part] = draft.lineOf(id);
    const listOf = (node: string): string => String(draft.spotOf(node)?.list);
    const selected = part && id;
    if (listOf(page) !== 'types') return { page, selected };
    const tab = part ? TAB_OF_LIST[listOf(part)] : (TAB_OF_LIST[key] ?? 'settings');
    return { page, tab, selected };
  }

  #show(view: View, replace: boolean): void {
    this.#view = view;
    const [path = '', search] = studioPath(view).split('?');
    this.router.navigate(path, { search: search && `?${search}`, replace });
  }
}
