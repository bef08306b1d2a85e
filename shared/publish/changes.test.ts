import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { changesInApp } from './changes';

const sample = JSON.parse(readFileSync('examples/inspections.json', 'utf8'));

function changesAfter(edit) {
  const file = structuredClone(sample);
  edit(file.types[0], file);
  return changesInApp(sample, file);
}

test('spelling out a default is no change', () => {
  expect(changesAfter((type) => Object.assign(type.actions[0], { kind: 'user' }))).toEqual([]);
});

test('each change is told in words, with the documents that it bears on', () => {
  const changes = changesAfter((type, file) => {
    file.userGroups.push('guests');
    type.fields[3].label = 'Deadline';
    type.statuses = type.statuses.filter(({ name }) => name !== 'returned');
    type.accessGroups[2].grants[1].edit = ['feedback', 'notes'];
    type.actions[1].rules[1].value = 'NULL';
    type.actions[1].rules.pop();
  });
  expect(changes.map(({ kind, title, details }) => [kind, title, ...details])).toEqual([
    ['changed', 'App settings', 'User groups: added Guests'],
    ['changed', 'Field Deadline', 'Label: Deadline (was Due date)'],
    ['removed', 'Status Returned'],
    [
      'changed',
      'Access group Reviewer',
      'In Submitted: may only view Price',
      'In Submitted: may edit Notes',
    ],
    [
      'changed',
      'Action Submit',
      'Set Field Value · Value: NULL (was NOW())',
      'Removed the rule Save Document',
    ],
  ]);
  expect(changes.slice(1, 3).map(({ reach }) => reach)).toEqual([
    { type: 'inspection', field: 'due' },
    { type: 'inspection', statuses: ['returned'] },
  ]);
});

test('a reworded option is not told as a removed one, nor a filter with its limit', () => {
  const changes = changesAfter((type) => {
    const fieldNamed = (name) => type.fields.find((it) => it.name === name);
    fieldNamed('priority').options.shift();
    fieldNamed('lighting').options[0] = { name: 'Pass', label: 'Fine' };
    type.offline = { filter: 'due >= TODAY()' };
  });
  expect(changes.flatMap(({ details }) => details)).toEqual([
    'What devices keep: due >= TODAY()',
    'Options: removed Low',
    'Documents that have a removed option keep it, under its name',
    'The option Pass now reads Fine',
  ]);
});

test('any number of moves on the canvas are one change', () => {
  const changes = changesAfter((type) => {
    for (const it of [...type.statuses, ...type.actions]) it.position = { x: 1, y: 2 };
  });
  expect(changes.map(({ title }) => title)).toEqual(['Layout of the workflow']);
});

test('a new first status is spelled out, and an unfinished field is not taken for a removed one', () => {
  const changes = changesAfter((type) => {
    type.statuses.sort((a, b) => Number(b.name === 'returned') - Number(a.name === 'returned'));
    delete type.fields[1].to;
  });
  expect(changes.flatMap(({ details }) => details)).toEqual([
    'Refers to: none (was Site)',
    'New documents start in Returned',
  ]);
});

test.each([
  [{ weekly: ['mon', 'fri'], at: '08:00' }, 'every Mon, Fri at 08:00'],
  [{ every: 'PT1H30M' }, 'every 1 hour 30 minutes'],
])('the schedule %j is told in words', (schedule, words) => {
  const [added] = changesAfter((_type, file) => {
    file.processes = [...(file.processes ?? []), { name: 'tidy', schedule }];
  });
  expect(added.details).toEqual([`Schedule: ${words}`]);
});

test("a trigger's switch and condition are told, also of a new one", () => {
  const withTriggers = (...triggers) => ({ format: 1, types: [{ name: 'job', triggers }] });
  const plain = { name: 'log', on: ['update'] };
  const after = withTriggers({ ...plain, active: false, condition: 'USER["admin"]' });
  const told = 'Condition: USER["admin"]';
  expect(changesInApp(withTriggers(plain), after)[0].details).toEqual([
    'Active: no (was yes)',
    told,
  ]);
  expect(changesInApp(withTriggers(), after)[0].details).toEqual([
    'Fires on: update',
    told,
    'Active: no',
  ]);
});
