/** Boxes that staff own, with an action for each list of rules. */
export function storeApp(actions = {}, more = {}) {
  const box = {
    name: 'box',
    create: ['staff'],
    fields: [
      ...['label', 'content'].map((name) => ({ name, type: 'text' })),
      { name: 'count', type: 'integer', default: 0 },
      { name: 'photos', type: 'photo' },
      { name: 'papers', type: 'file' },
      { name: 'items', type: 'lines', fields: [{ name: 'text', type: 'text' }] },
    ],
    statuses: [{ name: 'open' }, { name: 'shut' }],
    accessGroups: [{ name: 'owner', members: ['creator'], grants: [{ edit: '*' }] }],
    actions: [
      { name: 'shut', from: { open: ['owner'] }, to: 'shut' },
      {
        name: 'touchAll',
        kind: 'bulk',
        from: { open: ['staff'] },
        rules: [{ rule: 'setField', field: 'count', value: 'F["count"] + 1' }],
      },
      ...Object.entries(actions).map(([name, rules]) => ({ name, from: { open: [] }, rules })),
    ],
  };
  return { format: 1, userGroups: ['staff'], ...more, types: [box, ...(more.types ?? [])] };
}

/** A filter that takes long for each large box. */
export const SLOW_FILTER = Array.from(
  { length: 150 },
  (_, at) => `CONTAINS(content, "n${at}")`,
).join(' OR ');
