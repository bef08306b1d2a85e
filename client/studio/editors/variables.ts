import type { JsonObject } from '#shared/draft/cells';
import type { Draft } from '#shared/draft/draft';
import { textAt, textsAt } from '#shared/draft/read';
import { childrenOf, ownerOf, sourcesAround, usedBy } from '../nodes';

/** The parameters, and the variables that the rules before a rule may have set. */
export function variablesBefore(draft: Draft, id: string): string[] {
  const owner = draft.node(ownerOf(draft, id) ?? '');
  const target = draft.node(id);
  const names = new Set(
    [owner, ...sourcesAround(draft, id)].flatMap((it) => textsAt(it, 'parameters')),
  );
  const seen = new Set<JsonObject>();

  /** True once the target has been reached. */
  function visit(node: JsonObject): boolean {
    if (node === target) return true;
    if (seen.has(node)) return false;
    seen.add(node);
    if (!node.disabled) names.add(textAt(node, node.rule === 'setVariable' ? 'name' : 'as'));
    return childrenOf(usedBy(draft.file, node) ?? node).some(visit);
  }

  if (owner) visit(owner);
  return [...names].filter(Boolean);
}
