import { expect, test } from 'vitest';
import { startMailServer } from '../server/effects/testing/mail-server';
import { textOf } from '../server/reports/testing/files';
import { pathOf } from '../server/testing/client';
import { startTestServer } from '../server/testing/server';

const CHECKLIST = { fencing: 'Fail', lighting: 'Pass', surfaces: 'N/A', fireSafety: 'Fail' };

test('an inspection is reminded of, escalated, approved in bulk, and leads to repairs', async () => {
  let now = Date.parse('2027-04-01T08:00:00Z');
  const users = { ines: ['inspectors'], olga: ['office'], ravi: ['reviewers'] };
  const server = await startTestServer({ users, now: () => now });
  await server.admin.call('POST', '/samples/inspections');
  const [ines, olga, ravi] = Object.keys(users).map((name) => server.as(name));
  async function noticesAt(time, client) {
    now = Date.parse(time);
    await server.settle();
    return (await client.call('GET', '/notifications')).notifications.map(({ title }) => title);
  }

  const site = await olga.create('site', { iata: 'NPR', name: 'North Pier' });
  const fields = { site: site.id, inspector: 'ines', due: '2027-04-10' };
  const inspection = await olga.create('inspection', fields);
  expect(await noticesAt('2027-04-06T23:00:00Z', ines)).toEqual([]);
  expect(await noticesAt('2027-04-07T08:00:00Z', ines)).toEqual(['INS-1001 is due on 2027-04-10']);

  const seenVersion = (await ines.act(inspection, 'submit', { fields: CHECKLIST })).version;
  expect(await noticesAt('2027-04-09T07:59:00Z', ravi)).toEqual([]);
  expect(await noticesAt('2027-04-09T08:00:00Z', ravi)).toEqual([
    'INS-1001 has waited 48 hours for review',
  ]);
  expect((await ravi.read(inspection)).fields.priority).toBe('urgent');
  expect((await olga.call('GET', `${pathOf(inspection)}/comments`)).comments).toHaveLength(2);
  expect(await olga.list('repair')).toEqual([]);

  // The escalation came after the reviewer's last look, and does not stand in the way.
  const selection = { ids: [inspection.id], seenVersions: { [inspection.id]: seenVersion } };
  const bulk = await ravi.call('POST', '/bulk/inspection/approveAll', selection);
  expect(bulk).toMatchObject({ done: 1, refused: [] });
  await server.settle();
  const repairs = await olga.list('repair');
  const common = { site: site.id, inspection: inspection.id, due: '2027-04-23' };
  expect(repairs).toMatchObject([
    { fields: { item: 'Fences and gates', ...common } },
    { fields: { item: 'Fire equipment', ...common } },
  ]);

  await olga.edit(repairs[0], { assignee: 'ines' });
  expect((await ines.act(repairs[0], 'finish')).status).toBe('done');
});

test('approval saves the report and mails it to the office, out of the sight of the inspector', async () => {
  const { smtpUrl, received } = await startMailServer();
  const olga = { groups: ['office'], email: 'olga@example.test' };
  const users = { ines: ['inspectors'], olga, ravi: ['reviewers'] };
  const server = await startTestServer({ users, reach: { smtpUrl } });
  await server.admin.call('POST', '/samples/inspections');
  const site = await server.admin.create('site', { iata: 'NPR', name: 'North Pier' });
  const defects = [{ description: 'Gate hangs loose', price: '850' }];
  const fields = { site: site.id, inspector: 'ines', defects, ...CHECKLIST };
  const inspection = await server.admin.create('inspection', fields);

  await server.as('ines').act(inspection, 'submit');
  const approved = await server.as('ravi').act(inspection, 'approve');
  await server.settle();

  expect(approved.fields.report).toMatchObject([{ name: 'INS-1001 North Pier.pdf' }]);
  expect((await server.as('ines').read(inspection)).fields).not.toHaveProperty('report');
  expect(received).toMatchObject([{ envelope: ['olga@example.test'] }]);
  expect(received[0].attachments.map(({ filename }) => filename)).toEqual([
    'INS-1001 North Pier.pdf',
    'INS-1001 North Pier.xlsx',
  ]);
  expect(await textOf(received[0].attachments[0].content)).toMatch(/Gate hangs loose Minor 850.00/);
});

test('the office imports a planning, and exports what is approved', async () => {
  const users = { ines: ['inspectors'], olga: ['office'] };
  const server = await startTestServer({ users });
  await server.admin.call('POST', '/samples/inspections');
  const olga = server.as('olga');
  const site = await olga.create('site', { iata: 'NPR', name: 'North Pier' });
  const first = await olga.create('inspection', { site: site.id, inspector: 'ines', ...CHECKLIST });

  const planning = 'Site,Inspector,Due date\nNPR,ines,2027-05-03\n';
  const { hash } = await olga.call('POST', '/files?name=planning.csv', Buffer.from(planning));
  await olga.call('POST', '/bulk/inspection/importPlanning', {
    filter: '',
    import: { file: hash },
  });
  const planned = (await olga.list('inspection')).find(({ id }) => id !== first.id);
  expect(planned.fields).toMatchObject({ site: site.id, inspector: 'ines', due: '2027-05-03' });

  for (const action of ['submit', 'approve']) await server.admin.act(first, action);
  const exported = await olga.call('POST', '/bulk/inspection/exportAll', { ids: [first.id] });
  expect(exported).toMatchObject({ done: 1, export: expect.any(String) });
});
