// What the simulation's app leaves to the queue. Each run writes a record, which no device sees.

const ID = 'DOC["_id"]';

const record = (kind, job, version = '0') => ({
  rule: 'createDocument',
  type: 'record',
  fields: { kind, job, version },
});

/** So many steps that the run has to leave the lock, where a stop can catch it under way. */
const dawdle = (when) => ({ rule: 'loop', when, over: 'SPLIT(REPEAT("x,", 1000), ",")' });

const stamp = { rule: 'setField', field: 'stamps', value: 'F["stamps"] + 1' };

export function emit(eventType, timing) {
  return { rule: 'emitEvent', eventType, info: { job: ID }, ...timing };
}

export const RECORD_CHANGE = {
  name: 'record',
  on: ['create', 'update', 'delete'],
  rules: [dawdle('MOD(AUDIT["version"], 3) = 0'), record('"change"', ID, 'AUDIT["version"]')],
};

export const JOB_AUTOMATION = [
  {
    name: 'stamp',
    kind: 'event',
    eventType: 'tallied',
    filter: '_id = {{F["job"]}}',
    rules: [stamp],
  },
  {
    name: 'sweep',
    kind: 'bulk',
    from: { draft: ['office'], submitted: ['office'] },
    rules: [dawdle('DOC["status"] = "submitted"'), stamp, record('"swept"', ID)],
  },
];

export const PROCESSES = [
  { name: 'file', parameters: ['kind', 'job'], rules: [record('V["kind"]', 'V["job"]')] },
];

/** The one record of the kind `ear` hears each event, even if its job has since been deleted. */
function listener(name) {
  const parameters = { kind: `"${name}"`, job: 'EVENT["job"]' };
  const rules = [{ rule: 'runProcess', process: 'file', parameters }];
  return { name, kind: 'event', eventType: name, filter: 'kind = "ear"', rules };
}

export const RECORD = {
  name: 'record',
  fields: [
    { name: 'kind', type: 'text' },
    { name: 'job', type: 'text' },
    { name: 'version', type: 'integer' },
  ],
  actions: ['tallied', 'botched'].map(listener),
};
