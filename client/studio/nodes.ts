import type { JsonObject } from '#shared/draft/cells';
import type { Draft } from '#shared/draft/draft';
import { labelIn, listAt, nameIn, objectAt, pathOf, textsAt, type Key } from '#shared/draft/read';
import { isNode } from '#shared/draft/tree';
import { isRecord } from '#shared/model/document';
import { CRAWL_EVENTS, type CrawlEvent } from '#shared/model/job';
import { SPARE } from '#shared/model/pipeline';

export function nodesAt(holder: JsonObject | undefined, key: Key): JsonObject[] {
  return listAt(holder, key).filter(isNode);
}

/** The key of the list that a node stands in, such as `fields`. */
export function listOf(draft: Draft, id: string): string {
  return String(draft.spotOf(id)?.list ?? '');
}

/** The label of an item in one of the app's own lists, which may be gone from the draft. */
export function labelNamed(file: JsonObject, list: string, name: string): string {
  return labelIn(objectAt(file, [list, name]) ?? { name });
}

/** The nodes in a node's lists, in the order in which they run. */
export function childrenOf(node: JsonObject): JsonObject[] {
  if (isRecord(node.on)) return CRAWL_EVENTS.flatMap((event) => nodesAt(node, ['on', event]));
  const keys = Object.keys(node).sort((a, b) => Number(a === 'else') - Number(b === 'else'));
  return keys.flatMap((key) => (key === SPARE ? [] : nodesAt(node, key)));
}

/** Every rule under a node, however deep. */
export function rulesUnder(node: JsonObject): JsonObject[] {
  return childrenOf(node).flatMap((it) => [...(it.rule ? [it] : []), ...rulesUnder(it)]);
}

/** The event whose tree holds a node, if it stands in a pipeline. */
export function eventOf(draft: Draft, id: string): CrawlEvent | undefined {
  const [, , outermost = ''] = draft.lineOf(id);
  const [, name] = pathOf(draft.spotOf(outermost)?.list ?? []);
  return CRAWL_EVENTS.find((event) => event === name);
}

export function sourcesUsing(file: JsonObject, pipeline: JsonObject | undefined): JsonObject[] {
  const name = nameIn(pipeline);
  return nodesAt(file, 'sources').filter((it) => textsAt(it, 'pipelines').includes(name));
}

/** The sources whose items a node's rules handle, if it stands in a pipeline. */
export function sourcesAround(draft: Draft, id: string): JsonObject[] {
  const [, top = ''] = draft.lineOf(id);
  const isPipeline = listOf(draft, top) === 'pipelines';
  return isPipeline ? sourcesUsing(draft.file, draft.node(top)) : [];
}

/** The action, trigger, process, pipeline or named rule whose tree holds a node. */
export function ownerOf(draft: Draft, id: string): string | undefined {
  const line = draft.lineOf(id);
  const firstRule = line.findIndex((each) => draft.node(each)?.rule !== undefined);
  return firstRule < 0 ? line.at(-1) : line[firstRule - 1];
}

/** The named rule that a rule stands for, if it is a use of one. */
export function usedBy(file: JsonObject, rule: JsonObject): JsonObject | undefined {
  if (rule.rule !== 'namedRule') return undefined;
  return nodesAt(file, 'namedRules').find(({ name }) => name === rule.name);
}
