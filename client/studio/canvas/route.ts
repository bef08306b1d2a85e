import { HEIGHT, shifted, WIDTH, type Point } from './geometry';

/** Where a line meets a shape, and the way in which it points out of it. */
interface Port extends Point {
  readonly out: Point;
}

type Curve = readonly [Point, Point, Point, Point];

export interface Route {
  readonly path: string;
  /** Or as near to it as a label can stand without a shape over it. */
  readonly middle: Point;
}

const UP = { x: 0, y: -1 };
const DOWN = { x: 0, y: 1 };
const LEFT = { x: -1, y: 0 };
const RIGHT = { x: 1, y: 0 };

// No port is in both lists, so that a line that leaves never hides one that arrives.
const EXITS: readonly Port[] = [
  { x: WIDTH / 2, y: HEIGHT, out: DOWN },
  { x: 0, y: HEIGHT / 2 + 8, out: LEFT },
  { x: WIDTH, y: HEIGHT / 2 + 8, out: RIGHT },
  { x: WIDTH / 2 + 48, y: 0, out: UP },
  { x: WIDTH / 2 - 48, y: 0, out: UP },
];
const ENTRIES: readonly Port[] = [
  { x: WIDTH / 2, y: 0, out: UP },
  { x: 0, y: HEIGHT / 2 - 8, out: LEFT },
  { x: WIDTH, y: HEIGHT / 2 - 8, out: RIGHT },
  { x: WIDTH / 2 + 48, y: HEIGHT, out: DOWN },
  { x: WIDTH / 2 - 48, y: HEIGHT, out: DOWN },
];

export const ERROR_EXIT: Port = { x: 32, y: HEIGHT, out: DOWN };

const SAMPLES = Array.from({ length: 15 }, (_, index) => (index + 1) / 16);
const MARGIN = 10;
const LABEL_SPOTS = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8];
const LABEL_MARGIN = 30;
const MAX_BEND = 150;

// Costs are in pixels of detour.
const CROSSING_COST = 300;
const SIDE_COST = 70;
const TWIST_COST = 600;

/** The shortest curve between two shapes that keeps clear of `others`, as far as any does. */
export function route(from: Point, to: Point, others: Iterable<Point>, isError: boolean): Route {
  const obstacles = [from, to, ...[...others].filter((it) => isInReach(it, from, to))];
  const candidates = (isError ? [ERROR_EXIT] : EXITS).flatMap((exit) =>
    ENTRIES.map((entry) => {
      const curve = curveOf(portOn(from, exit), portOn(to, entry));
      const sides = Number(exit.out !== DOWN) + Number(entry.out !== UP);
      const isTwisted = exit.out.x * entry.out.x < 0 && exit.out.x * (curve[3].x - curve[0].x) < 0;
      const awkwardness = sides * SIDE_COST + (isTwisted ? TWIST_COST : 0);
      return { curve, cost: costOf(curve, obstacles) + awkwardness };
    }),
  );
  const { curve } = candidates.reduce((best, it) => (it.cost < best.cost ? it : best));
  const [start, ...rest] = curve.map(({ x, y }) => `${x},${y}`);
  const spots = LABEL_SPOTS.map((t) => pointAt(curve, t));
  const clear = spots.find((spot) => !obstacles.some((it) => covers(it, spot, LABEL_MARGIN)));
  return { path: `M${start} C${rest.join(' ')}`, middle: clear ?? pointAt(curve, 0.5) };
}

function portOn(position: Point, port: Port): Port {
  return { ...shifted(position, port.x, port.y), out: port.out };
}

function isInReach(other: Point, a: Point, b: Point): boolean {
  const isWithin = (axis: keyof Point, size: number): boolean =>
    other[axis] > Math.min(a[axis], b[axis]) - size - MAX_BEND &&
    other[axis] < Math.max(a[axis], b[axis]) + size + MAX_BEND;
  return isWithin('y', HEIGHT) && isWithin('x', WIDTH);
}

function curveOf(start: Port, end: Port): Curve {
  const bend = Math.min(Math.hypot(end.x - start.x, end.y - start.y) * 0.4, MAX_BEND);
  const ahead = (port: Port): Point => shifted(port, port.out.x * bend, port.out.y * bend);
  return [start, ahead(start), ahead(end), end];
}

function pointAt([a, b, c, d]: Curve, t: number): Point {
  const s = 1 - t;
  const along = (axis: keyof Point): number =>
    s * s * s * a[axis] + 3 * s * s * t * b[axis] + 3 * s * t * t * c[axis] + t * t * t * d[axis];
  return { x: along('x'), y: along('y') };
}

function costOf(curve: Curve, obstacles: readonly Point[]): number {
  let [previous] = curve;
  let cost = 0;
  for (const t of SAMPLES) {
    const point = pointAt(curve, t);
    // Near its ends a line is bound to be close to a shape.
    const margin = Math.abs(t - 0.5) < 0.3 ? MARGIN : 0;
    cost += Math.hypot(point.x - previous.x, point.y - previous.y);
    if (obstacles.some((it) => covers(it, point, margin))) cost += CROSSING_COST;
    previous = point;
  }
  return cost;
}

function covers(position: Point, { x, y }: Point, margin: number): boolean {
  const [right, down] = [x - position.x, y - position.y];
  return right > -margin && right < WIDTH + margin && down > -margin && down < HEIGHT + margin;
}
