import inspections from '../../../examples/inspections.json';

/** Rules that the sample lacks, in an action that nobody runs. */
const chores = [
  { rule: 'query', type: 'site', filter: 'city <> NULL', sort: '-name', limit: 5, as: 'sites' },
  { rule: 'setVariable', name: 'count', value: 'COUNT(V["sites"])' },
  {
    rule: 'choice',
    value: 'V["count"]',
    cases: [{ equals: '0', rules: [{ rule: 'terminate', message: 'There are no sites.' }] }],
    else: [{ rule: 'showNotification', message: 'There are {{V["count"]}} sites.' }],
  },
  { rule: 'folder', label: 'Tidy up', rules: [{ rule: 'namedRule', name: 'announce' }] },
  { rule: 'updateDocuments', type: 'site', filter: 'city = NULL', fields: { city: '"Unknown"' } },
  { rule: 'deleteDocuments', type: 'meter', filter: 'reading = 0' },
  { rule: 'runProcess', process: 'register', parameters: { code: '"M-0"' } },
  { rule: 'startCrawl', source: 'meters' },
  { rule: 'emitEvent', eventType: 'reading', info: { code: 'F["code"]' } },
  { rule: 'executeScript', code: 'return 1;', as: 'one' },
  { rule: 'restCall', url: 'https://erp.example/meters/{{F["code"]}}', retries: 2 },
  { rule: 'sql', connection: 'erp', statement: 'DELETE FROM meters WHERE code = {{F["code"]}}' },
  { rule: 'sendEmail', template: 'notice', to: 'group:office' },
  { rule: 'sendSms', to: '+31600000000', message: 'A meter was retired.' },
  { rule: 'sendPushNotification', to: 'group:office', title: 'A meter was retired' },
  { rule: 'addUserToGroup', user: '"ines"', group: 'office' },
  { rule: 'removeUserFromGroup', user: '"ines"', group: 'office' },
  { rule: 'generatePassword', as: 'password' },
  { rule: 'setPassword', user: '"ines"', password: 'V["password"]' },
  { rule: 'goToUrl', url: '/inbox' },
  { rule: 'deleteDocument' },
];

const meter = {
  name: 'meter',
  title: ['code'],
  offline: { filter: 'reading > 0', limit: 500 },
  fields: [
    { name: 'code', type: 'text', required: true, unique: true, indexed: true },
    { name: 'reading', type: 'integer', min: 0 },
  ],
  statuses: [{ name: 'active' }, { name: 'faulty', color: 'red', position: { x: 200, y: 0 } }],
  actions: [
    {
      name: 'record',
      kind: 'event',
      from: { active: [] },
      errorStatus: 'faulty',
      eventType: 'reading',
      filter: 'code = {{F["code"]}}',
      rules: [{ rule: 'setField', field: 'reading', value: 'EVENT["value"]' }],
    },
    { name: 'retire', from: { faulty: [] }, transactional: false, rules: chores },
  ],
  triggers: [
    {
      name: 'onlyUp',
      on: ['update'],
      vetoable: true,
      rules: [
        {
          rule: 'if',
          condition: 'F["reading"] < OLD.F["reading"]',
          then: [{ rule: 'veto', message: 'A meter does not run backwards.' }],
        },
      ],
    },
  ],
};

const register = {
  name: 'register',
  parameters: ['code'],
  rules: [
    { rule: 'runScript', script: 'lengthOf', parameters: { text: 'V["code"]' }, as: 'length' },
    {
      rule: 'upsertDocument',
      type: 'meter',
      key: 'code',
      fields: { code: 'V["code"]', reading: 'V["length"]' },
    },
  ],
};

const intake = {
  onScan: [{ rule: 'exit', when: 'ITEM["code"] = NULL' }],
  onAddUpdate: [
    { rule: 'setItem', fields: { reading: '1' } },
    { rule: 'createSubJobs', over: 'ITEM["dials"]', key: 'ITEM["code"]' },
  ],
  onPublish: [
    { rule: 'publishToDocuments', type: 'meter', key: 'code' },
    { rule: 'publishToHttp', url: 'https://erp.example/seen' },
    { rule: 'publishToFile', folder: '/srv/meters', name: 'seen.jsonl', append: true },
  ],
  onIdentity: [{ rule: 'saveUser', username: 'ITEM["code"]' }],
};

const sign = { name: 'sign', fields: ['iata', 'name'].map((name) => ({ name, type: 'text' })) };

const signing = {
  onPublish: [{ rule: 'publishToDocuments', type: 'sign', key: 'iata', keepEdits: true }],
};

/** The sample, and with it every field type, rule and part of an app file that it lacks. */
export const app = {
  ...inspections,
  timezone: 'Europe/Amsterdam',
  types: [...inspections.types, meter, sign],
  namedRules: [
    { name: 'announce', rules: [{ rule: 'sendMessage', to: 'group:office', message: 'Done.' }] },
  ],
  processes: [register, { name: 'yearEnd', schedule: { yearly: '12-31', at: '23:00' } }],
  scripts: [
    { name: 'lengthOf', parameters: ['text'], code: 'return docket.parameters.text.length;' },
  ],
  webhooks: [{ name: 'readings', eventType: 'reading', secret: 'readingsKey' }],
  emailTemplates: [{ name: 'notice', subject: 'A notice', body: 'Have a look in Docket.' }],
  smsGateway: { url: 'https://sms.example/messages', body: '{ "to": {{V["to"]}} }' },
  reportStyle: { locale: 'en-GB', color: '#12302f' },
  pipelines: [
    { name: 'intake', on: intake },
    { name: 'signing', on: signing },
  ],
  sources: [
    {
      name: 'meters',
      connector: { kind: 'http', url: 'https://erp.example/meters', key: 'code' },
      pipelines: ['intake'],
    },
    {
      name: 'sites',
      connector: { kind: 'docket', type: 'site', filter: 'name <> "Closed"', key: '_id' },
      pipelines: ['signing'],
    },
  ],
  connections: [{ name: 'erp', kind: 'sqlite', secret: 'erpPath' }],
  sqlTriggers: [
    {
      name: 'newMeter',
      connection: 'erp',
      table: 'meters',
      on: ['insert'],
      process: 'register',
      parameters: { code: 'code' },
    },
  ],
};
