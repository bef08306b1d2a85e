import type { App, Pipeline } from '../model/app';
import { placeOf, type Handled } from '../model/job';
import { ruleNamed } from '../rules/registry';
import { rulesIn } from '../rules/walk';

// An item remembers what each publisher has for it. Rules have no ids, so a publisher goes by the
// place that it publishes to, and by the expression that names its targets there.

type Memory = NonNullable<Handled['published']>;

export function publishersIn(app: App, pipelines: readonly Pipeline[]): string[] {
  const trees = pipelines.flatMap(({ on }) => Object.values(on).flat());
  const names = rulesIn(app, trees).flatMap((rule) => ruleNamed(rule.rule).publisher?.(rule) ?? []);
  return [...new Set(names)];
}

/** A publisher whose expression was edited keeps its targets, if there is no doubt which it was. */
export function handOn(memory: Memory, publishers: readonly string[]): Memory {
  const gone = Object.keys(memory).filter((name) => !publishers.includes(name));
  if (gone.length === 0) return memory;
  const fresh = publishers.filter((name) => !(name in memory));
  const entries = Object.entries(memory).map(([name, targets]) => {
    const isAlike = (other: string): boolean => placeOf(other) === placeOf(name);
    const [heir, rival] = fresh.filter(isAlike);
    const isHandedOn = gone.includes(name) && gone.filter(isAlike).length === 1 && heir && !rival;
    return [isHandedOn ? heir : name, targets];
  });
  return Object.fromEntries(entries);
}
