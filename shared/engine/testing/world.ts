import { matcher } from '../../filters/match';
import { sortDocuments } from '../../filters/sort';
import { compileApp } from '../../model/app';
import { changesBetween } from '../../model/change';
import { DEFAULT_LIMITS } from '../../model/limits';
import { parseApp } from '../../publish/check-app';
import { execute } from '../execute';

export const NOW = '2027-04-03T22:30:00.000Z';

export function userOf(username, groups = [], admin = false) {
  return { username, displayName: username, email: null, groups, admin, active: true };
}

export const admin = userOf('admin', [], true);
export const ann = userOf('ann', ['staff']);
export const bob = userOf('bob', ['staff']);
export const mia = userOf('mia', ['managers']);

export function appOf(...types) {
  const file = {
    format: 1,
    timezone: 'Europe/Amsterdam',
    userGroups: ['staff', 'managers'],
    types,
  };
  return compileApp(parseApp(file), 1);
}

/** The engine over documents in memory, where each outcome is committed at once. */
export class World {
  documents = new Map();
  history = new Map();
  numbers = new Map();
  limits = DEFAULT_LIMITS;
  #commands = 0;

  constructor(...types) {
    this.app = appOf(...types);
  }

  get host() {
    return {
      app: this.app,
      limits: this.limits,
      now: NOW,
      document: async (id) => this.documents.get(id),
      isTaken: async (id) => this.history.has(id),
      query: async ({ type, filter, sorts, limit }) =>
        sortDocuments(this.all(type).filter(matcher(filter)), sorts).slice(0, limit),
      person: (name) => [admin, ann, bob, mia].find(({ username }) => username === name),
      lastNumber: async (name) => this.numbers.get(name) ?? 0,
      historySince: async (id, since) => this.history.get(id).filter((it) => it.version > since),
    };
  }

  all(type) {
    return [...this.documents.values()].filter((document) => document.type === type);
  }

  /** The outcome, with the command's document as it then is. */
  async send(user, { device, ...command }) {
    this.#commands += 1;
    const type = this.documents.get(command.document)?.type;
    const whole = { id: `c${this.#commands}`, type, ...command };
    const outcome = await execute(whole, { user, device }, this.host);
    for (const write of outcome.writes) this.#commit(write, user, device);
    for (const [name, last] of outcome.numbers) this.numbers.set(name, last);
    return { ...outcome, document: this.documents.get(command.document) };
  }

  create(user, type, document, fields = {}) {
    return this.send(user, { kind: 'create', type, document, fields });
  }

  edit(user, document, fields, more = {}) {
    return this.send(user, { kind: 'edit', document, fields, ...more });
  }

  act(user, document, action, more = {}) {
    return this.send(user, { kind: 'act', document, action, ...more });
  }

  #commit({ id, before, after }, user, device) {
    if (!after) return void this.documents.delete(id);
    this.documents.set(id, after);
    const { fields } = this.app.types.get(after.type);
    const changes = changesBetween(fields, before?.fields ?? {}, after.fields);
    const entry = { version: after.version, user: user.username, device, changes };
    this.history.set(id, [...(this.history.get(id) ?? []), entry]);
  }
}

/** An order that staff make and own. `more` adds to its fields and replaces its other keys. */
export function orderType({ fields = [], ...more } = {}) {
  return {
    name: 'order',
    create: ['staff'],
    fields: [
      { name: 'title', type: 'text' },
      { name: 'amount', type: 'decimal' },
      { name: 'margin', type: 'decimal' },
      ...fields,
    ],
    statuses: [{ name: 'draft' }, { name: 'sent' }, { name: 'broken' }],
    accessGroups: [
      {
        name: 'owner',
        members: ['creator'],
        grants: [
          { view: '*', except: ['margin'] },
          { statuses: ['draft'], edit: '*', except: ['margin'], delete: true },
        ],
      },
      { name: 'manager', members: ['group:managers'], grants: [{ edit: '*' }] },
    ],
    ...more,
  };
}

/** A world with one order of Ann's, `o`, and an action `send` with these rules. */
export async function withOrder(rules = [], { action = {}, type = {}, others = [] } = {}) {
  const send = { name: 'send', from: { draft: ['owner'] }, to: 'sent', rules, ...action };
  const actions = [send, ...(type.actions ?? [])];
  const world = new World(orderType({ ...type, actions }), ...others);
  await world.create(ann, 'order', 'o', { title: 'Pumps', amount: 10 });
  return world;
}
