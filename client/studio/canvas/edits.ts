import type { JsonObject } from '#shared/draft/cells';
import type { Draft } from '#shared/draft/draft';
import { nameIn, objectsAt, textsAt } from '#shared/draft/read';
import { removeNode } from '#shared/draft/references';
import { idOf } from '#shared/draft/tree';
import type { ActionKind } from '#shared/rules/rule';
import { freeName } from '../controls/rename';
import type { Point } from './geometry';
import { isStartedByUser, sourcesOf, type Connection } from './graph';

/** What can be added to a canvas. */
export type Piece = ActionKind | 'status';

type Link = Pick<Connection, 'action' | 'role' | 'status'>;

/** The keys that only some kinds of action have. */
const KINDS_WITH = {
  hidden: ['user'],
  filter: ['bulk', 'scheduled', 'event'],
  active: ['scheduled', 'event'],
  schedule: ['scheduled'],
  eventType: ['event'],
} satisfies Record<string, ActionKind[]>;

export function hasKey(kind: ActionKind, key: keyof typeof KINDS_WITH): boolean {
  return KINDS_WITH[key].some((it) => it === kind);
}

export function addPiece(draft: Draft, type: string, piece: Piece, position: Point): string {
  const [list, label] = piece === 'status' ? ['statuses', 'New status'] : ['actions', 'New action'];
  const name = freeName(objectsAt(draft.node(type), list), label);
  const node: JsonObject = { name, label, position: { ...position } };
  if (piece !== 'status' && piece !== 'user') node.kind = piece;
  return draft.insert({ parent: type, list }, node);
}

/** An action has one target and one error status, so a second replaces the first. */
export function connect(draft: Draft, { action, role, status }: Link): void {
  if (role !== 'from') draft.set(action, role, status);
  else if (!sourcesOf(draft.node(action)).includes(status)) draft.set(action, [role, status], []);
}

/** An emptied `from` stays. Without it, an automatic action would start from every status. */
export function disconnect(draft: Draft, { action, role, status }: Link): void {
  draft.set(action, role === 'from' ? [role, status] : role, undefined);
}

/** Its connections go with it, and so do the grants that held in no other status. */
export function removeStatus(draft: Draft, type: string, id: string): void {
  const name = nameIn(draft.node(id));
  const node = draft.node(type);
  const isOnly = objectsAt(node, 'statuses').filter((it) => it.name === name).length === 1;
  if (!isOnly) return draft.remove(id);

  for (const action of objectsAt(node, 'actions')) {
    for (const role of ['to', 'errorStatus']) {
      if (action[role] === name) draft.set(idOf(action), role, undefined);
    }
  }
  for (const grant of objectsAt(node, 'accessGroups').flatMap((it) => objectsAt(it, 'grants'))) {
    if (textsAt(grant, 'statuses').join() === name) draft.remove(idOf(grant));
  }
  removeNode(draft, id);
}

/** Permissions are cleared too, since each kind names another sort of group. */
export function changeKind(draft: Draft, id: string, kind: ActionKind): void {
  draft.set(id, 'kind', kind === 'user' ? undefined : kind);
  for (const key of Object.keys(KINDS_WITH) as (keyof typeof KINDS_WITH)[]) {
    if (!hasKey(kind, key)) draft.set(id, key, undefined);
  }
  const sources = sourcesOf(draft.node(id));
  for (const status of sources) draft.set(id, ['from', status], []);
  if (sources.length === 0 && isStartedByUser(kind)) draft.set(id, 'from', undefined);
}
