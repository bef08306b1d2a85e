import { emit, JOB_AUTOMATION, PROCESSES, RECORD, RECORD_CHANGE } from './automation';

export const USERS = {
  ann: ['workers'],
  bob: ['workers'],
  max: ['workers'],
  olga: ['office'],
};

export const MEMO_LIMIT = 3;

/** The ways in which a publication may differ from the first. Each can be undone again. */
export const REVISIONS = ['removesExtra', 'removesUnit', 'hidesHint', 'replacesBroken'];

const text = (name, more) => ({ name, type: 'text', ...more });
const office = { name: 'office', members: ['group:office'], grants: [{ edit: '*', delete: true }] };

const site = {
  name: 'site',
  create: ['office'],
  fields: [text('name'), text('rate'), { name: 'manager', type: 'user' }],
  accessGroups: [
    office,
    { name: 'reader', members: ['group:workers'], grants: [{ view: ['name', 'manager'] }] },
    { name: 'manager', members: ['field:manager'], grants: [{ view: '*' }] },
  ],
};

const memo = {
  name: 'memo',
  create: ['office', 'workers'],
  offline: { limit: MEMO_LIMIT },
  fields: [text('title')],
  accessGroups: [office, { name: 'all', members: ['group:workers'], grants: [{ edit: '*' }] }],
};

function jobFields({ removesExtra, removesUnit }) {
  const columns = [text('name'), { name: 'quantity', type: 'integer' }, text('price')];
  return [
    { name: 'number', type: 'sequence' },
    { name: 'site', type: 'reference', to: 'site' },
    { name: 'worker', type: 'user' },
    text('title'),
    text('code', { unique: true }),
    { name: 'notes', type: 'longText' },
    { name: 'items', type: 'lines', fields: [...columns, ...(removesUnit ? [] : [text('unit')])] },
    { name: 'total', type: 'integer', computed: 'SUM(L["items"][*].F["quantity"])' },
    text('siteName', { computed: 'REF["site"].F["name"]' }),
    text('siteRate', { computed: 'REF["site"].F["rate"]' }),
    ...['cost', 'review', 'hint'].map((name) => text(name)),
    ...(removesExtra ? [] : [text('extra')]),
    { name: 'locked', type: 'boolean' },
    { name: 'priority', type: 'integer', default: '1' },
    { name: 'count', type: 'integer', default: '0' },
    { name: 'stamps', type: 'integer', default: '0' },
  ];
}

function jobAccess({ hidesHint }) {
  const hidden = ['cost', 'locked', 'items.price', 'review', ...(hidesHint ? ['hint'] : [])];
  const grants = [
    { view: '*', except: hidden },
    { statuses: ['approved'], view: ['review'] },
    { statuses: ['draft'], edit: '*', except: hidden, delete: true },
  ];
  const managing = { statuses: ['submitted', 'approved'], view: '*', except: ['cost'] };
  return [
    office,
    { name: 'worker', members: ['field:worker'], grants },
    { name: 'manager', members: ['related:site.manager'], grants: [managing] },
  ];
}

function jobActions(broken) {
  const staff = ['worker', 'office'];
  const tally = { rule: 'setField', field: 'count', value: 'F["count"] + 1' };
  const from = { draft: staff };
  const counting = [tally, emit('tallied', { delayInTransaction: true })];
  const botching = [...counting, emit('botched'), { rule: 'terminate' }];
  return [
    { name: 'submit', from, to: 'submitted' },
    { name: 'approve', from: { submitted: ['manager', 'office'] }, to: 'approved' },
    { name: 'reopen', from: { submitted: staff, approved: staff, [broken]: staff }, to: 'draft' },
    { name: 'tally', from: { draft: staff, submitted: staff }, rules: counting },
    { name: 'botch', from, errorStatus: broken, rules: botching },
    ...JOB_AUTOMATION,
  ];
}

export function appFile(revisions) {
  const [broken, former] = revisions.replacesBroken ? ['repair', 'broken'] : ['broken', 'repair'];
  const statuses = ['draft', 'submitted', 'approved'].map((name) => ({ name }));
  const rules = [{ rule: 'veto', when: 'F["locked"] = TRUE', message: 'The title is locked.' }];
  const job = {
    name: 'job',
    create: ['office', 'workers'],
    offline: { filter: 'priority > 0' },
    fields: jobFields(revisions),
    statuses: [...statuses, { name: broken, replaces: [former] }],
    accessGroups: jobAccess(revisions),
    actions: jobActions(broken),
    triggers: [
      { name: 'lock', on: ['update'], fields: ['title'], vetoable: true, rules },
      RECORD_CHANGE,
    ],
  };
  return {
    format: 1,
    userGroups: ['workers', 'office'],
    types: [job, site, memo, RECORD],
    processes: PROCESSES,
  };
}
