import { createContext, tick } from 'svelte';
import type { JsonObject } from '#shared/draft/cells';
import type { Spot } from '#shared/draft/draft';
import { PLACES, type Tree } from '#shared/publish/check-rules';
import { translate } from '../../language/translate.svelte';
import { notices } from '../../ui/notices.svelte';
import { ownerOf } from '../editors/nodes';
import type { useStudioNavigation } from '../navigation';
import type { Studio } from '../studio.svelte';
import { spotBeside } from './branches';
import { canRun } from './catalogue';
import { Drag } from './drag.svelte';

interface Subject {
  readonly node: string;
  readonly list: string;
  readonly tree: Tree;
  /** What the address selects while no rule is, so that the tree stays open. */
  readonly unselected: string;
}

/** Shared by all trees, so that a rule can be pasted into another. */
let copied = $state.raw<JsonObject>();

/** What can be done to one tree of rules. */
export class Editing {
  readonly drag = new Drag();
  /** Where the next rule from the library goes, once an "Add rule" has been pressed. */
  target = $state.raw<Spot>();
  /** The rule that is being given a name. */
  naming = $state<string>();
  element: HTMLElement | undefined;
  /** A rule of a named rule is on another page, so the address cannot hold it. */
  #visiting = $state<string>();

  constructor(
    readonly studio: Studio,
    readonly navigation: ReturnType<typeof useStudioNavigation>,
    readonly subject: () => Subject,
  ) {}

  /** The id of the selected rule. For a part of a rule, such as a case, that of its rule. */
  get selected(): string | undefined {
    const { studio, navigation } = this;
    const ruleAt = (id = ''): string | undefined =>
      studio.draft.lineOf(id).findLast((each) => studio.node(each)?.rule !== undefined);
    const id = studio.file && ruleAt(navigation.selected);
    return id && this.#isOwn(id) ? id : ruleAt(this.#visiting);
  }

  get canPaste(): boolean {
    return copied !== undefined;
  }

  select(id: string | undefined): void {
    const isOwn = id !== undefined && this.#isOwn(id);
    this.#visiting = isOwn ? undefined : id;
    this.target = undefined;
    this.navigation.select(isOwn ? id : this.subject().unselected);
    if (id && !isOwn) void tick().then(() => this.studio.presence.share({ selected: id }));
  }

  async focus(selector: string): Promise<void> {
    await tick();
    this.element?.querySelector<HTMLElement>(selector)?.focus();
  }

  focusRule(id: string | undefined): void {
    void this.focus(id ? `[data-rule="${CSS.escape(id)}"]` : '[data-stop]');
  }

  /** Without a spot: where "Add rule" was pressed, else after the selected rule, else last. */
  add(rule: JsonObject, spot?: Spot): void {
    const { node, list, tree } = this.subject();
    if (!canRun(rule, tree.place)) {
      return notices.tell(
        'warning',
        `That rule cannot run in ${translate(PLACES[tree.place].label)}.`,
      );
    }
    const wanted = spot ?? this.target ?? this.after(this.selected ?? '');
    const isThere = wanted && this.studio.node(wanted.parent);
    const id = this.#step(() =>
      this.studio.draft.insert(isThere ? wanted : { parent: node, list }, rule),
    );
    this.select(id);
    this.focusRule(id);
  }

  after(id: string): Spot | undefined {
    const spot = this.studio.draft.spotOf(id);
    return spot && { ...spot, index: spot.index + 1 };
  }

  clone(id: string): void {
    const rule = this.studio.node(id);
    if (rule) this.add(rule, this.after(id));
  }

  copy(id: string): void {
    copied = this.studio.node(id);
    notices.tell('info', 'The rule is copied. Paste it into any tree.');
  }

  paste(spot: Spot | undefined): void {
    if (copied) this.add(copied, spot);
  }

  toggle(id: string): void {
    const { draft } = this.studio;
    this.#step(() => draft.set(id, 'disabled', draft.node(id)?.disabled ? undefined : true));
  }

  beside(id: string, step: 1 | -1): Spot | undefined {
    return spotBeside(this.studio.draft, id, this.#isOwn(id) ? this.subject().list : 'rules', step);
  }

  move(id: string, step: 1 | -1): void {
    const spot = this.beside(id, step);
    if (spot) this.#step(() => this.studio.draft.move(id, spot));
    this.focusRule(id);
  }

  remove(id: string): void {
    if (this.studio.draft.lineOf(this.selected ?? '').includes(id)) this.select(undefined);
    this.#step(() => this.studio.draft.remove(id));
    this.focusRule(undefined);
  }

  #isOwn(id: string): boolean {
    return ownerOf(this.studio.draft, id) === this.subject().node;
  }

  /** However quickly they follow each other, each of these is undone by itself. */
  #step<T>(edit: () => T): T {
    this.studio.history.stopCapturing();
    return edit();
  }
}

export const [useEditing, provideEditing] = createContext<Editing>();
