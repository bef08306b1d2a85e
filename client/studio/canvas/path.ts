import type { Test } from '../test/test.svelte';
import { connectionId, type Graph } from './graph';

export type Light = 'passed' | 'stopped';

/** The shapes and connections that a test went through, by id. */
export function pathOf(
  { shapes, connections }: Graph,
  test: Pick<Test, 'node' | 'played'> | undefined,
): ReadonlyMap<string, Light> {
  const path = new Map<string, Light>();
  if (!test?.played) return path;
  const { result, start, end } = test.played;
  const light = result.state === 'applied' ? 'passed' : 'stopped';
  const follow = (id: string, name: string | undefined, shown: Light): void => {
    if (connections.has(id)) path.set(id, shown);
    for (const shape of shapes.values()) {
      if (shape.kind === 'status' && shape.name === name) path.set(shape.id, shown);
    }
  };

  follow(connectionId(test.node, 'from', start ?? ''), start, 'passed');
  path.set(test.node, light);
  const role = light === 'passed' ? 'to' : 'errorStatus';
  if (end !== undefined) follow(connectionId(test.node, role, end), end, light);
  return path;
}
