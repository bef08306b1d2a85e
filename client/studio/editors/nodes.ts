import type { JsonObject } from '#shared/draft/cells';
import type { Draft } from '#shared/draft/draft';
import { listAt, type Key } from '#shared/draft/read';
import { isNode } from '#shared/draft/tree';

export function nodesAt(holder: JsonObject | undefined, key: Key): JsonObject[] {
  return listAt(holder, key).filter(isNode);
}

/** The nodes in a node's lists, in the order in which they run. */
export function childrenOf(node: JsonObject): JsonObject[] {
  const keys = Object.keys(node).sort((a, b) => Number(a === 'else') - Number(b === 'else'));
  return keys.flatMap((key) => nodesAt(node, key));
}

/** The action, trigger, process or named rule whose tree holds a node. */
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
