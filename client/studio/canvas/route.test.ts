import { expect, test } from 'vitest';
import { HEIGHT, WIDTH } from './geometry';
import { route } from './route';

const at = (y: number) => ({ x: 0, y });

test('a line to the shape below is straight', () => {
  expect(route(at(0), at(128), [], false).middle).toEqual({ x: WIDTH / 2, y: (HEIGHT + 128) / 2 });
});

test.each([
  ['on', 0, 256],
  ['back', 256, 0],
])('a line %s goes around the shape in between', (_way, from, to) => {
  const { middle } = route(at(from), at(to), [at(128)], false);
  expect(Math.abs(middle.x - WIDTH / 2)).toBeGreaterThan(WIDTH / 2);
});

test('the lines there and back between two shapes stay apart', () => {
  const [there, back] = [route(at(0), at(128), [], false), route(at(128), at(0), [], false)];
  expect(Math.abs(there.middle.x - back.middle.x)).toBeGreaterThan(40);
});
