import { pathOf, type Key } from '#shared/draft/read';
import type { Studio } from '../studio.svelte';

/** One value of one node of the draft. */
export interface SettingProps {
  node: string;
  key: Key;
  label: string;
  help?: string;
}

export interface SettingOption {
  readonly value: string;
  readonly label: string;
}

/** What a control has as its `data-setting`, by which a problem leads to it. */
export function settingId(node: string, key: Key): string {
  return [node, ...pathOf(key)].join(' ');
}

export function problemAt(studio: Studio, node: string, key: Key): string | undefined {
  const steps = pathOf(key);
  const isHere = (path: readonly PropertyKey[]): boolean =>
    steps.every((step, index) => (path[index] ?? step) === step);
  return studio.faultsAt(node, steps[0]).find(({ path }) => isHere(path))?.message;
}
