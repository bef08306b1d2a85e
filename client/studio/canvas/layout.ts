import { Graph as Dagre, layout } from '@dagrejs/dagre';
import { areNear, around, HEIGHT, shifted, snapped, WIDTH, type Point } from './geometry';
import type { Connection, Graph } from './graph';

export type Positions = ReadonlyMap<string, Point>;

/** Leaves room for the button on a connection. */
const ROW_GAP = 72;
const COLUMN_GAP = 48;

/** To untangle all the lines between more shapes than this takes long enough to notice. */
const MAX_UNTANGLED = 100;

export const ROW = HEIGHT + ROW_GAP;

/** Top to bottom, from the first status. */
export function arrange(graph: Graph): Positions {
  const { shapes, connections } = graph;
  if (shapes.size > MAX_UNTANGLED) return inRows(graph);

  const gaps = { ranksep: ROW_GAP, nodesep: COLUMN_GAP, edgesep: 32 };
  const dagre = new Dagre().setGraph(gaps);
  for (const id of shapes.keys()) dagre.setNode(id, { width: WIDTH, height: HEIGHT });
  for (const { source, target } of shaping([...connections.values()])) {
    dagre.setEdge(source, target, {});
  }
  layout(dagre);
  return new Map([...shapes.keys()].map((id) => [id, snapped(around(dagre.node(id)))]));
}

/** Each shape goes in the row below the first one that leads to it. */
function inRows({ shapes, connections }: Graph): Positions {
  const targets = new Map([...shapes.keys()].map((id) => [id, [] as string[]]));
  for (const { source, target } of connections.values()) targets.get(source)?.push(target);

  const positions = new Map<string, Point>();
  let y = 0;
  for (const start of shapes.keys()) {
    let row = positions.has(start) ? [] : [start];
    while (row.length > 0) {
      for (const [index, id] of row.entries()) {
        const x = (index - (row.length - 1) / 2) * (WIDTH + COLUMN_GAP);
        positions.set(id, snapped({ x, y }));
      }
      const next = new Set(row.flatMap((id) => targets.get(id) ?? []));
      row = [...next].filter((id) => !positions.has(id));
      y += ROW;
    }
  }
  return positions;
}

/** An action that leads nowhere hangs under one source. All of them would pull the main path apart. */
function shaping(connections: readonly Connection[]): Connection[] {
  const leading = new Set(connections.map(({ source }) => source));
  const last = new Map(connections.map((it) => [it.target, it]));
  return connections.filter(
    (it) => it.role !== 'from' || leading.has(it.action) || last.get(it.action) === it,
  );
}

/** `wanted` itself, or else the first place to its right that nothing covers. */
export function freeSpot(wanted: Point, positions: Positions): Point {
  const taken = [...positions.values()];
  let spot = snapped(wanted);
  while (taken.some((it) => areNear(it, spot, 16))) spot = shifted(spot, WIDTH + COLUMN_GAP, 0);
  return spot;
}

/** Where every shape stands. One without a position of its own stays where it was last `shown`. */
export function place(graph: Graph, shown?: Positions): Positions {
  const positions = new Map<string, Point>();
  for (const { id, position = shown?.get(id) } of graph.shapes.values()) {
    if (position) positions.set(id, position);
  }
  if (positions.size === 0 && graph.shapes.size > 0) return arrange(graph);

  for (const id of graph.shapes.keys()) {
    if (!positions.has(id)) positions.set(id, freeSpot(besideKin(id, graph, positions), positions));
  }
  return positions;
}

function besideKin(id: string, { connections }: Graph, positions: Positions): Point {
  for (const { source, target } of connections.values()) {
    const [above, below] = [positions.get(source), positions.get(target)];
    if (target === id && above) return shifted(above, 0, ROW);
    if (source === id && below) return shifted(below, 0, -ROW);
  }
  const [first = { x: 0, y: 0 }] = positions.values();
  return first;
}
