import { startWorld } from './world';

/** Draft → Submitted → Approved. A job is its worker's, who never sees its cost. */
export function jobsApp(change = () => undefined) {
  const text = (name) => ({ name, type: 'text' });
  const job = {
    name: 'job',
    create: ['office', 'workers'],
    fields: [
      { name: 'worker', type: 'user' },
      ...['p', 'q', 'r', 'cost'].map(text),
      { name: 'notes', type: 'longText' },
      { name: 'due', type: 'date' },
      { name: 'count', type: 'integer', default: '0' },
    ],
    statuses: [{ name: 'draft' }, { name: 'submitted' }, { name: 'approved' }, { name: 'broken' }],
    accessGroups: [
      {
        name: 'worker',
        members: ['field:worker'],
        grants: [
          { view: '*', except: ['cost'] },
          { statuses: ['draft'], edit: '*', except: ['cost'] },
        ],
      },
      { name: 'office', members: ['group:office'], grants: [{ edit: '*', delete: true }] },
    ],
    actions: [
      { name: 'submit', from: { draft: ['worker'] }, to: 'submitted', rules: [] },
      { name: 'approve', from: { submitted: ['office'] }, to: 'approved' },
      {
        name: 'tally',
        from: { draft: ['worker'] },
        rules: [{ rule: 'setField', field: 'count', value: 'F["count"] + 1' }],
      },
    ],
    triggers: [],
  };
  const app = { format: 1, userGroups: ['workers', 'office'], types: [job] };
  change(job, app);
  return app;
}

/** Ann's tablet, which has her jobs `x` and `y`. Bob is a worker too, and Olga is the office. */
export async function startJobs(change) {
  const users = { ann: ['workers'], bob: ['workers'], olga: ['office'] };
  const world = await startWorld(jobsApp(change), users);
  for (const id of ['x', 'y']) await world.server.create('job', id, { worker: 'ann', cost: '99' });
  return { world, server: world.server, tablet: await world.addDevice('ann') };
}

/** The ids of the jobs on a device. */
export function heldBy({ replica }) {
  const ids = replica.documents('job').map(({ id }) => id);
  return ids.sort();
}
