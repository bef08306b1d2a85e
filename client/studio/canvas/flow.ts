import { Position, type Edge, type Node } from '@xyflow/svelte';
import { deepEqual } from 'fast-equals';
import { HEIGHT, WIDTH } from './geometry';
import type { Connection, Graph, Shape } from './graph';
import { KINDS } from './kinds';
import type { Positions } from './layout';
import { ERROR_EXIT } from './route';

// Svelte Flow redraws whatever is not the object that it had, so these keep what has not changed.

export type FlowNode = Node<{ shape: Shape }, 'shape'>;
export type FlowEdge = Edge<{ connection: Connection }, 'connection'>;

/** Every line is tied to this handle, which tells it where its shapes are. It finds its own way. */
const ANCHOR = Position.Top;
export const ERROR_HANDLE = 'error';

const SIZE = { width: WIDTH, height: HEIGHT };

/** Given beforehand, so that a line can reach a shape that is out of sight and never measured. */
const HANDLES: FlowNode['handles'] = [
  { id: Position.Top, position: Position.Top, x: WIDTH / 2, y: 0 },
  { id: Position.Bottom, position: Position.Bottom, x: WIDTH / 2, y: HEIGHT },
  { id: Position.Left, position: Position.Left, x: 0, y: HEIGHT / 2 },
  { id: Position.Right, position: Position.Right, x: WIDTH, y: HEIGHT / 2 },
  { id: ERROR_HANDLE, position: Position.Bottom, x: ERROR_EXIT.x, y: ERROR_EXIT.y },
].map((handle) => ({ ...handle, type: 'source', width: 0, height: 0 }));

export function nodesOf(graph: Graph, positions: Positions, old: readonly FlowNode[]): FlowNode[] {
  const known = new Map(old.map((node) => [node.id, node]));
  return [...graph.shapes.values()].map((shape) => {
    const node = known.get(shape.id) ?? blankNode(shape);
    const position = node.dragging ? node.position : (positions.get(shape.id) ?? node.position);
    const ariaLabel = `${KINDS[shape.kind].label} ${shape.label}`;
    const next = { ...node, data: { shape }, position, ariaLabel };
    return deepEqual(next, node) ? node : next;
  });
}

function blankNode(shape: Shape): FlowNode {
  return {
    id: shape.id,
    type: 'shape',
    data: { shape },
    position: { x: 0, y: 0 },
    ...SIZE,
    measured: SIZE,
    handles: HANDLES,
    draggable: shape.kind === 'loose' ? false : undefined,
  };
}

/** The new positions of those that no longer stand where they were put. */
export function movedAmong(nodes: readonly FlowNode[], positions: Positions): Positions {
  const moved = nodes.filter(({ id, position }) => position !== positions.get(id));
  return new Map(moved.map(({ id, position }) => [id, position]));
}

export function edgesOf(graph: Graph, old: readonly FlowEdge[]): FlowEdge[] {
  const known = new Map(old.map((edge) => [edge.id, edge]));
  return [...graph.connections.values()].map((connection) => {
    const { id, source, target } = connection;
    const edge = known.get(id);
    const next: FlowEdge = {
      ...edge,
      id,
      type: 'connection',
      source,
      target,
      sourceHandle: ANCHOR,
      targetHandle: ANCHOR,
      data: { connection },
      ariaLabel: describe(graph, connection),
    };
    return edge && deepEqual(next, edge) ? edge : next;
  });
}

export function describe({ shapes }: Graph, { source, target, role }: Connection): string {
  const ends = `${shapes.get(source)?.label} to ${shapes.get(target)?.label}`;
  return role === 'errorStatus' ? `${ends}, on an error` : ends;
}

/** Selects just the item with this id. */
export function withSelection<T extends FlowNode | FlowEdge>(items: T[], id?: string): T[] {
  return items.map((item) => {
    const selected = item.id === id;
    return selected === !!item.selected ? item : { ...item, selected };
  });
}
