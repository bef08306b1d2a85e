import type { JsonObject } from '#shared/draft/cells';
import { labelIn, nameIn, objectsAt, textAt, textsAt, valueAt } from '#shared/draft/read';
import { idOf } from '#shared/draft/tree';
import { STATUS_COLORS } from '#shared/model/app-file';
import { isRecord } from '#shared/model/document';
import type { ActionKind } from '#shared/rules/rule';
import type { Tone } from '../../ui/tone';
import type { Point } from './geometry';

export const ACTION_KINDS: readonly ActionKind[] = ['user', 'bulk', 'scheduled', 'event'];

/** A status or action on the canvas. A `loose` one stands in for a status that is gone. */
export interface Shape {
  readonly id: string;
  readonly kind: ActionKind | 'status' | 'loose';
  readonly name: string;
  readonly label: string;
  readonly position?: Point;
  readonly color?: Tone;
  readonly isFirst?: boolean;
  readonly isInactive?: boolean;
  readonly isFromAnywhere?: boolean;
}

/** The key of the action that holds a connection. */
export type Role = 'from' | 'to' | 'errorStatus';

export interface Connection {
  readonly id: string;
  readonly role: Role;
  /** The action's id and the status's name. */
  readonly action: string;
  readonly status: string;
  /** The ids of the shapes at its ends. */
  readonly source: string;
  readonly target: string;
  readonly isLoose: boolean;
  /** Who may take it. Left out where no user does. */
  readonly groups?: readonly string[];
}

export interface Graph {
  readonly shapes: ReadonlyMap<string, Shape>;
  readonly connections: ReadonlyMap<string, Connection>;
}

export function kindOf(action: JsonObject | undefined): ActionKind {
  return ACTION_KINDS.find((kind) => kind === action?.kind) ?? 'user';
}

export function isAction({ kind }: Pick<Shape, 'kind'>): boolean {
  return kind !== 'status' && kind !== 'loose';
}

export function isStartedByUser(kind: Shape['kind']): boolean {
  return kind === 'user' || kind === 'bulk';
}

export function sourcesOf(action: JsonObject | undefined): string[] {
  return isRecord(action?.from) ? Object.keys(action.from) : [];
}

export function connectionId(action: string, role: Role, status: string): string {
  return `${action}/${role}/${status}`;
}

export function graphOf(type: JsonObject | undefined): Graph {
  const statuses = objectsAt(type, 'statuses').map(statusShape);
  const actions = objectsAt(type, 'actions');
  const byName = new Map(statuses.toReversed().map((status) => [status.name, status]));
  const statusNamed = (name: string): Shape => {
    const loose = (): Shape => ({ id: `/${name}`, kind: 'loose', name, label: labelIn({ name }) });
    const status = byName.get(name) ?? loose();
    byName.set(name, status);
    return status;
  };
  const connections = actions.flatMap((action) => connectionsOf(action, statusNamed));
  const shapes = [...statuses, ...actions.map(actionShape), ...byName.values()];
  return {
    shapes: new Map(shapes.map((shape) => [shape.id, shape])),
    connections: new Map(connections.map((connection) => [connection.id, connection])),
  };
}

function basicsOf(node: JsonObject): Omit<Shape, 'kind'> {
  const [x, y] = [valueAt(node, ['position', 'x']), valueAt(node, ['position', 'y'])];
  const position = typeof x === 'number' && typeof y === 'number' ? { x, y } : undefined;
  return { id: idOf(node), name: nameIn(node), label: labelIn(node), position };
}

function statusShape(status: JsonObject, index: number): Shape {
  const color = STATUS_COLORS.find((it) => it === status.color) ?? 'grey';
  return { ...basicsOf(status), kind: 'status', color, isFirst: index === 0 };
}

function actionShape(action: JsonObject): Shape {
  const kind = kindOf(action);
  const isFromAnywhere = !isStartedByUser(kind) && action.from === undefined;
  return { ...basicsOf(action), kind, isInactive: action.active === false, isFromAnywhere };
}

function connectionsOf(action: JsonObject, statusNamed: (name: string) => Shape): Connection[] {
  const id = idOf(action);
  const connection = (role: Role, status: string): Connection => {
    const other = statusNamed(status);
    const [source, target] = role === 'from' ? [other.id, id] : [id, other.id];
    const hasGroups = role === 'from' && isStartedByUser(kindOf(action));
    return {
      id: connectionId(id, role, status),
      role,
      action: id,
      status,
      source,
      target,
      isLoose: other.kind === 'loose',
      groups: hasGroups ? textsAt(action, ['from', status]) : undefined,
    };
  };
  const ends = (['to', 'errorStatus'] as const).filter((role) => textAt(action, role));
  return [
    ...sourcesOf(action).map((status) => connection('from', status)),
    ...ends.map((role) => connection(role, textAt(action, role))),
  ];
}
