import { mark } from './marks';

const texts = (...names) => names.map((name) => ({ name, type: 'text' }));
const OFFICE = ['margin', 'plan', 'items.cost', 'offers', 'contract', 'link', 'echo'];
const EVERYONE = ['viewer', 'owner', 'supervisor', 'customer'];

/** Each access group sees more of a job than the one before. Only admins see a safe. */
export function markedApp(peerUrl) {
  const headers = { authorization: '{{SECRET["key"]}}' };
  const invite = [
    { rule: 'addVisitor', name: mark('visitorName'), accessGroups: ['customer'], as: 'link' },
    { rule: 'setField', field: 'link', value: 'V["link"]' },
    { rule: 'sendEmail', to: 'kim@example.test', subject: mark('email'), body: '{{F["margin"]}}' },
    { rule: 'sendPushNotification', to: 'supervisor', title: mark('notification') },
  ];
  const stumble = [{ rule: 'setField', field: 'count', value: 'VALUE(F["margin"])' }];
  const call = { rule: 'restCall', url: `${peerUrl}/echo`, headers, as: 'answer' };
  const open = { open: EVERYONE };
  const job = {
    name: 'job',
    create: ['staff'],
    title: ['title'],
    fields: [
      ...texts('title', 'margin', 'link'),
      ...['notes', 'plan'].map((name) => ({ name, type: 'longText' })),
      ...['papers', 'contract'].map((name) => ({ name, type: 'file' })),
      { name: 'count', type: 'integer' },
      { name: 'echo', type: 'text', computed: 'F["margin"] & "!"' },
      { name: 'safe', type: 'reference', to: 'safe' },
      { name: 'items', type: 'lines', fields: texts('text', 'cost') },
      { name: 'offers', type: 'lines', fields: texts('text') },
    ],
    statuses: [{ name: 'open' }, { name: 'done' }],
    accessGroups: [
      { name: 'customer', grants: [{ view: ['title', 'safe'], edit: ['count'] }] },
      {
        name: 'viewer',
        members: ['group:viewers'],
        grants: [{ view: ['title', 'safe', 'items.text'], edit: ['count'] }],
      },
      { name: 'owner', members: ['creator'], grants: [{ edit: '*', except: OFFICE }] },
      { name: 'supervisor', members: ['group:supervisors'], grants: [{ edit: '*' }] },
    ],
    actions: [
      { name: 'invite', from: { open: ['supervisor'] }, rules: invite },
      { name: 'finish', from: open, to: 'done' },
      { name: 'stumble', from: open, rules: stumble },
      { name: 'call', from: open, rules: [call] },
      {
        name: 'compute',
        from: open,
        rules: [
          {
            rule: 'executeScript',
            code: `throw new Error(docket.document.fields.margin + docket.secret('key') + '${mark('script')}');`,
          },
        ],
      },
      { name: 'stumbleAll', kind: 'bulk', from: { open: ['staff'] }, rules: stumble },
      {
        name: 'list',
        kind: 'bulk',
        from: { open: ['staff'] },
        rules: [{ rule: 'exportDocuments', format: 'csv' }],
      },
    ],
  };
  const notice = {
    name: 'notice',
    fields: texts('text'),
    accessGroups: [{ name: 'all', members: ['group:staff'], grants: [{ view: '*' }] }],
  };
  return {
    format: 1,
    userGroups: ['staff', 'viewers', 'supervisors'],
    types: [job, { name: 'safe', title: ['code'], fields: texts('code') }, notice],
    processes: [
      {
        name: 'nightly',
        parameters: ['text'],
        rules: [{ rule: 'setVariable', name: 'copy', value: 'V["text"]' }, call],
      },
    ],
    webhooks: [{ name: 'bank', eventType: 'payment', secret: 'key' }],
    connections: [{ name: 'erp', kind: 'postgres', secret: 'erpUrl' }],
    sqlTriggers: [
      { name: 'order', connection: 'erp', table: 'orders', on: ['insert'], process: 'nightly' },
    ],
    pipelines: [
      {
        name: 'main',
        on: { onPublish: [{ rule: 'publishToDocuments', type: 'safe', key: 'code' }] },
      },
    ],
    sources: [
      {
        name: 'feed',
        pipelines: ['main'],
        connector: { kind: 'http', url: `${peerUrl}/echo`, key: 'code', headers },
      },
    ],
  };
}
