export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Every shape has this size, so that nothing needs measuring. A position is its top left corner. */
export const WIDTH = 208;
export const HEIGHT = 56;

export const GRID = 8;

export function clamped(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function snapped({ x, y }: Point): Point {
  return { x: Math.round(x / GRID) * GRID, y: Math.round(y / GRID) * GRID };
}

export function shifted({ x, y }: Point, right: number, down: number): Point {
  return { x: x + right, y: y + down };
}

export function centreOf(position: Point): Point {
  return shifted(position, WIDTH / 2, HEIGHT / 2);
}

/** The position of a shape that has its centre here. */
export function around(centre: Point): Point {
  return shifted(centre, -WIDTH / 2, -HEIGHT / 2);
}

/** Whether two shapes are less than `gap` apart. */
export function areNear(a: Point, b: Point, gap: number): boolean {
  return Math.abs(a.x - b.x) < WIDTH + gap && Math.abs(a.y - b.y) < HEIGHT + gap;
}
