import type { JsonObject } from '#shared/draft/cells';
import type { Draft, Spot } from '#shared/draft/draft';
import { textAt, type Key } from '#shared/draft/read';
import { idOf } from '#shared/draft/tree';
import { nodesAt, ownerOf } from '../nodes';
import { ownControls } from './catalogue';
import type { Control } from './controls';

/** One list of rules. */
export interface Branch {
  readonly parent: string;
  readonly list: Key;
  /** Empty where a rule has just the one. */
  readonly label: string;
  readonly rules: readonly JsonObject[];
}

export function branchAt(holder: JsonObject, list: Key, label = ''): Branch {
  return { parent: idOf(holder), list, label, rules: nodesAt(holder, list) };
}

function branchesIn(holder: JsonObject, controls: readonly Control[], name = ''): Branch[] {
  return controls.flatMap(({ key, kind, label, inner }) => {
    if (kind === 'rules') return branchAt(holder, key, key === 'rules' ? name : label);
    const [first] = inner;
    if (!first) return [];
    return nodesAt(holder, key).flatMap((item) =>
      branchesIn(item, inner, `${first.label} ${textAt(item, first.key) || '…'}`),
    );
  });
}

export function branchesOf(rule: JsonObject): Branch[] {
  return branchesIn(rule, ownControls(rule));
}

/** Every spot that a rule could go to, from top to bottom, counted as if it were not there. */
function spotsIn({ parent, list, rules }: Branch, without: string): Required<Spot>[] {
  const others = rules.filter((rule) => idOf(rule) !== without);
  const spots = others.flatMap((rule, index) => [
    { parent, list, index },
    ...branchesOf(rule).flatMap((branch) => spotsIn(branch, without)),
  ]);
  return [...spots, { parent, list, index: others.length }];
}

export function isSameList(first: Spot, second: Spot): boolean {
  return first.parent === second.parent && String(first.list) === String(second.list);
}

/** The spot above or below a rule. Steps lead into and out of branches, so they reach every one. */
export function spotBeside(draft: Draft, id: string, list: Key, step: 1 | -1): Spot | undefined {
  const owner = draft.node(ownerOf(draft, id) ?? '');
  const here = draft.spotOf(id);
  if (!owner || !here) return undefined;
  const spots = spotsIn(branchAt(owner, list), id);
  return spots[spots.findIndex((it) => isSameList(it, here) && it.index === here.index) + step];
}

/** `spot` counts the list as it is seen, with the rule still in it. */
export function dropAt(draft: Draft, id: string, spot: Required<Spot>): void {
  const from = draft.spotOf(id);
  const passesItself = from && isSameList(from, spot) && from.index < spot.index;
  draft.move(id, { ...spot, index: spot.index - Number(passesItself) });
}
