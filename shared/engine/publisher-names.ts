import type { App, Pipeline } from '../model/app';
import { placeOf, type Handled } from '../model/job';
import { oncePer } from '../model/once-per';
import { ruleNamed } from '../rules/registry';
import { rulesIn } from '../rules/walk';

// An item remembers what each publisher has for it. Rules have no ids, so a publisher goes by the
// place that it publishes to, and by the expression that names its targets there.

type Memory = NonNullable<Handled['published']>;

const publishersOf = oncePer((app: App) =>
  oncePer(({ on }: Pipeline) => {
    const rules = rulesIn(app, Object.values(on).flat());
    return rules.flatMap((rule) => ruleNamed(rule.rule).publisher?.(rule) ?? []);
  }),
);

export function publishersIn(app: App, pipelines: readonly Pipeline[]): string[] {
  return [...new Set(pipelines.flatMap((pipeline) => publishersOf(app)(pipeline)))];
}

export function idleOf(memory: Memory, publishers: readonly string[]): string[] | undefined {
  const isRival = (name: string): boolean => Object.keys(memory).some(alike(name));
  const idle = publishers.filter((name) => !(name in memory) && isRival(name));
  return idle.length > 0 ? idle : undefined;
}

/** A publisher whose expression was edited keeps its targets, if there is no doubt which it was. */
export function handOn(
  { published = {}, idle = [] }: Handled,
  publishers: readonly string[],
): Memory {
  const gone = Object.keys(published).filter((name) => !publishers.includes(name));
  if (gone.length === 0) return published;
  const fresh = publishers.filter((name) => !(name in published) && !idle.includes(name));
  const entries = Object.entries(published).map(([name, targets]) => {
    const [heir, rival] = fresh.filter(alike(name));
    const isOnlyGone = gone.includes(name) && gone.filter(alike(name)).length === 1;
    return [isOnlyGone && heir && !rival ? heir : name, targets];
  });
  return Object.fromEntries(entries);
}

function alike(name: string): (other: string) => boolean {
  return (other) => placeOf(other) === placeOf(name);
}
