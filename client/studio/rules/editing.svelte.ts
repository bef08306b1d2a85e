import { createContext, tick } from 'svelte';
import type { JsonObject } from '#shared/draft/cells';
import type { Draft, Spot } from '#shared/draft/draft';
import { labelIn, type Key } from '#shared/draft/read';
import { PLACES, type Tree } from '#shared/publish/check-rules';
import { ruleLabel } from '#shared/publish/wording';
import { translate } from '../../language/translate.svelte';
import { notices } from '../../ui/notices.svelte';
import { freeName } from '../controls/rename';
import type { StudioNavigation } from '../navigation.svelte';
import { nodesAt, ownerOf } from '../nodes';
import type { Studio } from '../studio.svelte';
import { spotBeside } from './branches';
import { canRun } from './catalogue';
import { Drag } from './drag.svelte';
import { makeNamed } from './named-rules';
import { keepSpare } from './spare-rules';

export interface Subject {
  readonly node: string;
  readonly list: Key;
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
    readonly navigation: StudioNavigation,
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

  add(rule: JsonObject, spot?: Spot): void {
    const { tree } = this.subject();
    if (!canRun(rule, tree.place)) {
      return notices.tell(
        'warning',
        `That rule cannot run in ${translate(PLACES[tree.place].label)}.`,
      );
    }
    this.#show(this.studio.edit((draft) => draft.insert(this.#spotFor(spot), rule)));
  }

  /** Uses a rule of a tree in a second place. It becomes a named rule, which both stand for. */
  share(id: string, wanted?: Spot): void {
    const { draft } = this.studio;
    const spot = this.#spotFor(wanted);
    if (draft.lineOf(spot.parent).includes(id)) {
      return notices.tell('warning', 'A rule cannot be used inside itself.');
    }
    const use = (): JsonObject => ({ rule: 'namedRule', name: this.#name(id).name });
    this.#show(this.studio.edit(() => draft.insert(spot, use())));
    notices.tell('info', 'The rule is now shared. A change to it holds wherever it is used.');
  }

  /** Takes a rule out of its tree, and keeps it as a named rule. */
  shelve(id: string): void {
    this.select(undefined);
    this.studio.edit((draft) => draft.remove(this.#name(id).use ?? id));
    this.focusRule(undefined);
    notices.tell('info', 'The rule is kept in the library, under Named rules.');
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
    this.studio.edit((draft) =>
      draft.set(id, 'disabled', draft.node(id)?.disabled ? undefined : true),
    );
  }

  beside(id: string, step: 1 | -1): Spot | undefined {
    return spotBeside(this.studio.draft, id, this.#isOwn(id) ? this.subject().list : 'rules', step);
  }

  move(id: string, step: 1 | -1): void {
    const spot = this.beside(id, step);
    if (spot) this.studio.edit((draft) => draft.move(id, spot));
    this.focusRule(id);
  }

  /** Takes a rule out of the tree. A pipeline keeps it in its library. */
  remove(id: string): void {
    const { node, tree } = this.subject();
    if (!tree.event) return this.discard(id);
    this.#takeOut(id, (draft) => keepSpare(draft, id, node));
    notices.tell('info', 'The rule is kept in the library, under Local rules.');
  }

  discard(id: string): void {
    this.#takeOut(id, (draft) => draft.remove(id));
  }

  /** Puts a rule that a pipeline has kept back in a tree. */
  restore(id: string, spot?: Spot): void {
    this.studio.edit((draft) => draft.move(id, this.#spotFor(spot)));
    this.#show(id);
  }

  #takeOut(id: string, edit: (draft: Draft) => void): void {
    if (this.studio.draft.lineOf(this.selected ?? '').includes(id)) this.select(undefined);
    this.studio.edit(edit);
    this.focusRule(undefined);
  }

  /** Without a spot: where "Add rule" was pressed, else after the selected rule, else last. */
  #spotFor(spot: Spot | undefined): Spot {
    const { node, list } = this.subject();
    const wanted = spot ?? this.target ?? this.after(this.selected ?? '');
    return wanted && this.studio.node(wanted.parent) ? wanted : { parent: node, list };
  }

  #show(id: string): void {
    this.select(id);
    this.focusRule(id);
  }

  /** After its kind, and not its sentence, which would go wrong as soon as a setting changed. */
  #name(id: string): { name: string; use?: string } {
    const { draft } = this.studio;
    const others = nodesAt(draft.file, 'namedRules');
    const stem = ruleLabel(draft.node(id));
    const namesakes = others.filter((it) => labelIn(it).startsWith(stem)).length;
    const label = namesakes > 0 ? `${stem} ${namesakes + 1}` : stem;
    const name = freeName(others, label);
    return { name, use: makeNamed(draft, id, name, label) };
  }

  #isOwn(id: string): boolean {
    return ownerOf(this.studio.draft, id) === this.subject().node;
  }
}

export const [useEditing, provideEditing] = createContext<Editing>();
