// The soak's app. `checker/model.ts` says again, in plain code, what it must do.

/** One transfer in this many is reported to the bank, by a queued trigger. */
export const REPORT_EVERY = 20;

export const TYPES = ['account', 'transfer', 'booking', 'job', 'record'];

const field = (type) => (name) => ({ name, type });
const [text, integer, user] = ['text', 'integer', 'user'].map(field);
const counter = (name) => ({ ...integer(name), default: '0' });
const addOne = (name) => ({ rule: 'setField', field: name, value: `F["${name}"] + 1` });
const tell = (name) => ({ rule: 'showNotification', message: `{{F["${name}"]}}` });

const record = (kind, subject, number) => ({
  rule: 'createDocument',
  type: 'record',
  fields: { kind: `"${kind}"`, subject, number },
});

const CREATOR = { name: 'creator', members: ['creator'], grants: [{ edit: '*', delete: true }] };

const account = {
  name: 'account',
  fields: [user('owner'), integer('balance')],
  accessGroups: [{ name: 'owner', members: ['field:owner'], grants: [{ view: '*' }] }],
};

const addTo = (side, sign) => ({
  rule: 'updateDocuments',
  type: 'account',
  filter: `_id = {{F["${side}"]}}`,
  fields: { balance: `ITEM.F["balance"] ${sign} F["amount"]` },
});

/** It keeps the balance that it read, so that a stale read leaves a trace. */
const MOVE_MONEY = [
  { rule: 'query', type: 'account', filter: '_id = {{F["payer"]}}', as: 'payers' },
  { rule: 'setField', field: 'found', value: 'V["payers"][0].F["balance"]' },
  { rule: 'veto', when: 'F["found"] < F["amount"]', message: 'There is too little.' },
  addTo('payer', '-'),
  addTo('payee', '+'),
];

function transfer(bank) {
  const report = [
    { rule: 'restCall', method: 'POST', url: `${bank}/report/{{DOC["_id"]}}/{{F["number"]}}` },
    record('reported', 'DOC["_id"]', 'F["number"]'),
  ];
  const when = `MOD(F["number"], ${REPORT_EVERY}) = 0`;
  const number = { name: 'number', type: 'sequence' };
  return {
    name: 'transfer',
    create: ['staff'],
    fields: [text('payer'), text('payee'), integer('amount'), integer('found'), number],
    accessGroups: [CREATOR],
    triggers: [
      { name: 'move', on: ['create'], vetoable: true, rules: MOVE_MONEY },
      { name: 'report', on: ['create'], rules: [{ rule: 'folder', when, rules: report }] },
    ],
  };
}

const OVERLAP = 'room = {{F["room"]}} AND start < {{F["end"]}} AND end > {{F["start"]}}';

const REFUSE_OVERLAP = [
  { rule: 'query', type: 'booking', filter: `${OVERLAP} AND _id <> {{DOC["_id"]}}`, as: 'others' },
  { rule: 'veto', when: 'COUNT(V["others"]) > 0', message: 'It is taken.' },
];

const booking = {
  name: 'booking',
  create: ['staff'],
  fields: ['room', 'start', 'end'].map(integer),
  accessGroups: [CREATOR],
  triggers: [{ name: 'alone', on: ['create'], vetoable: true, rules: REFUSE_OVERLAP }],
};

/** Its lead always sees it. Its worker does while it is open, and never what has been paid. */
function job(bank) {
  const info = { job: 'DOC["_id"]' };
  const emit = { rule: 'emitEvent', eventType: 'tallied', info, delayInTransaction: true };
  const call = {
    rule: 'restCall',
    method: 'POST',
    url: `${bank}/pay/{{DOC["_id"]}}/{{F["paid"]}}`,
  };
  const filter = '_id = {{F["job"]}}';
  const workerGrant = { statuses: ['open'], view: '*', edit: ['note'], except: ['paid'] };
  const counted = record('counted', 'DOC["_id"]', 'NEW.F["count"]');
  return {
    name: 'job',
    fields: [
      user('lead'),
      user('worker'),
      text('note'),
      ...['count', 'stamps', 'paid'].map(counter),
    ],
    statuses: [{ name: 'open' }, { name: 'closed' }],
    accessGroups: [
      { name: 'lead', members: ['field:lead'], grants: [{ view: '*', edit: ['worker', 'note'] }] },
      { name: 'worker', members: ['field:worker'], grants: [workerGrant] },
    ],
    actions: [
      {
        name: 'tally',
        from: { open: ['lead', 'worker'] },
        rules: [addOne('count'), tell('count'), emit],
      },
      { name: 'pay', from: { open: ['lead'] }, rules: [addOne('paid'), call, tell('paid')] },
      { name: 'close', from: { open: ['lead'] }, to: 'closed', ignoreChanges: '*' },
      { name: 'reopen', from: { closed: ['lead'] }, to: 'open', ignoreChanges: '*' },
      { name: 'stamp', kind: 'event', eventType: 'tallied', filter, rules: [addOne('stamps')] },
    ],
    triggers: [{ name: 'record', on: ['update'], fields: ['count'], rules: [counted] }],
  };
}

export function appFile(bank) {
  const records = { name: 'record', fields: [text('kind'), text('subject'), integer('number')] };
  const types = [account, transfer(bank), booking, job(bank), records];
  return { format: 1, userGroups: ['staff'], types };
}
