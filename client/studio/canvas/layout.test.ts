import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { Draft } from '#shared/draft/draft';
import { objectsAt } from '#shared/draft/read';
import { areNear } from './geometry';
import { graphOf } from './graph';
import { arrange } from './layout';

function chainOf(length: number) {
  const names = Array.from({ length }, (_, index) => `stage${index}`);
  const actions = names.flatMap((name, index) => [
    { name: `next${index}`, from: { [name]: [] }, to: names[index + 1] ?? name },
    { name: `back${index}`, from: { [name]: [] }, to: 'stage0' },
  ]);
  const statuses = [...names, 'unreached'].map((name) => ({ name }));
  let count = 0;
  const draft = new Draft(new Y.Doc(), { author: 'ann', newId: () => `id${(count += 1)}` });
  draft.replace({ format: 1, types: [{ name: 'job', statuses, actions }] });
  return { names, graph: graphOf(objectsAt(draft.file, 'types')[0]) };
}

test.each([5, 100])(
  'a chain of %i statuses runs downwards, and no shape covers another',
  (size) => {
    const { names, graph } = chainOf(size);
    const positions = arrange(graph);
    const spots = [...positions.values()];
    expect(spots).toHaveLength(graph.shapes.size);
    expect(spots.filter((a) => spots.some((b) => a !== b && areNear(a, b, 0)))).toEqual([]);

    const chain = [...graph.shapes.values()].filter(({ name }) => names.includes(name));
    const heights = chain.map(({ id }) => positions.get(id)?.y ?? NaN);
    expect(heights).toEqual([...new Set(heights)].sort((a, b) => a - b));
  },
);
