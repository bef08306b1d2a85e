import { pathOf } from '../../testing/client';
import { startTestServer } from '../../testing/server';

export const script = (code, more = {}) => ({ rule: 'executeScript', code, ...more });

const everyone = [{ name: 'staff', members: ['group:staff'], grants: [{ edit: '*' }] }];

/** An app with a user action for each entry, which shows the variable `result` at its end. */
export function appWith(actions, { triggers = [], action = {}, ...more } = {}) {
  const show = { rule: 'showNotification', message: '{{V["result"]}}' };
  const order = {
    name: 'order',
    create: ['staff'],
    fields: [
      { name: 'title', type: 'text' },
      { name: 'amount', type: 'decimal' },
    ],
    statuses: [{ name: 'draft' }, { name: 'broken' }],
    accessGroups: everyone,
    actions: Object.entries(actions).map(([name, rules]) => ({
      name,
      from: { draft: ['staff'] },
      rules: [...(Array.isArray(rules) ? rules : [script(rules, { as: 'result' })]), show],
      ...action,
    })),
  };
  const veto = { rule: 'veto', when: 'F["count"] < 0', message: 'Out of stock.' };
  const stock = {
    name: 'stock',
    fields: [
      { name: 'item', type: 'text' },
      { name: 'count', type: 'integer' },
    ],
    triggers: [
      { name: 'floor', on: ['create', 'update'], vetoable: true, rules: [veto] },
      ...triggers,
    ],
  };
  return { format: 1, userGroups: ['staff'], types: [order, stock], ...more };
}

/** A server with one order. `run` gives an action's result as text, or its error. */
export async function withScripts(actions, { limits, now, allowHosts, ...more } = {}) {
  const app = appWith(actions, more);
  const server = await startTestServer({
    app,
    limits,
    now,
    reach: { allowHosts },
    users: { ann: ['staff'] },
  });
  const order = await server.as('ann').create('order', { title: 'Pumps', amount: 10 });
  async function run(action, { user = 'admin', on = order, headers } = {}) {
    const { body } = await server
      .as(user)
      .send('POST', `${pathOf(on)}/actions/${action}`, {}, headers);
    return body.error ?? body.messages.at(-1).message;
  }
  const stock = async () => (await server.admin.list('stock')).map(({ fields }) => fields);
  return { server, order, run, stock };
}
