import { hash } from 'node:crypto';
import { courseOf } from '#shared/engine/crawl';
import type { App, Source } from '#shared/model/app';
import type { CrawlEvent } from '#shared/model/job';
import type { Rule } from '#shared/rules/rule';
import { rulesIn } from '#shared/rules/walk';
import type { Connection } from '../store/database';
import { indexField } from '../store/indexes';

/** The events that decide what becomes of an item that is there. */
const SHAPING: readonly CrawlEvent[] = [
  'onScan',
  'onAddUpdate',
  'onSubJob',
  'onPublish',
  'onIdentity',
];

const recipes = new WeakMap<Source, string>();

/** A hash of the rules that a source's items meet. When it changes, so has every item. */
export function recipeOf(app: App, source: Source): string {
  let recipe = recipes.get(source);
  if (!recipe) {
    const { pipelines } = courseOf(app, source, {});
    const trees = pipelines.map(({ on }) => SHAPING.map((event) => rulesIn(app, on[event])));
    const used = trees.flat(2).map((rule) => usedBy(app, rule));
    const text = JSON.stringify([source.identities, trees, used], withoutNotes);
    recipes.set(source, (recipe = hash('sha1', text, 'base64url').slice(0, 8)));
  }
  return recipe;
}

/** Without an index on its key, each document would take longer to publish than the one before. */
export async function indexKeys(sql: Connection, app: App, source: Source): Promise<void> {
  const trees = courseOf(app, source, {}).pipelines.flatMap(({ on }) => Object.values(on).flat());
  for (const { type, key } of rulesIn(app, trees)) {
    const field = app.types.get(String(type))?.fields.get(String(key));
    if (field) await indexField(sql, { field: field.name, kind: field.kind });
  }
}

function usedBy(app: App, { rule, type, script, fields }: Rule): unknown {
  if (rule === 'runScript') return app.scripts.get(String(script))?.code;
  const goesByName = rule === 'publishToDocuments' && Object.keys(fields ?? {}).length === 0;
  return goesByName && [...(app.types.get(String(type))?.fields.keys() ?? [])].sort();
}

function withoutNotes(_key: string, value: unknown): unknown {
  const isRule = typeof value === 'object' && value !== null && 'rule' in value;
  return isRule ? { ...value, label: undefined, description: undefined } : value;
}
