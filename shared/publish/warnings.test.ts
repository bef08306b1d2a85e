import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { appOf, orderType } from '../engine/testing/world';
import { compileApp } from '../model/app';
import { parseApp } from './check-app';
import { warningsIn } from './warnings';

const send = { name: 'send', from: { draft: ['owner'] }, to: 'sent', errorStatus: 'broken' };

function warned({ actions = [], ...more }) {
  const warnings = warningsIn(appOf(orderType({ actions: [send, ...actions], ...more })));
  return warnings.map(({ address, message }) => `${address.at(-1)}: ${message}`);
}

test('the sample app has no warnings', () => {
  const sample = JSON.parse(readFileSync('examples/inspections.json', 'utf8'));
  expect(warningsIn(compileApp(parseApp(sample), 1))).toEqual([]);
});

test('a status that only an unreachable one leads to is unreachable too', () => {
  const statuses = ['draft', 'sent', 'broken', 'held', 'lost'].map((name) => ({ name }));
  const actions = [{ name: 'lose', from: { held: ['owner'] }, to: 'lost' }];
  expect(warned({ statuses, actions })).toEqual([
    'held: No chain of actions leads a new document to Held',
    'lost: No chain of actions leads a new document to Lost',
  ]);
});

test('what only admins can see, create or run is pointed out', () => {
  const accessGroups = [{ name: 'owner', grants: [{ view: '*' }] }];
  expect(warned({ accessGroups, create: [] })).toEqual([
    expect.stringMatching(/^order: Only admins can see/),
    expect.stringMatching(/^order: Only admins can create/),
    expect.stringMatching(/^send: Only admins can use Send/),
  ]);
});

test('a type with nothing to name its documents by is pointed out', () => {
  const fields = [{ name: 'due', type: 'date' }];
  const keysFor = (title) =>
    warningsIn(appOf({ name: 'visit', fields, title })).map((it) => it.key);
  expect(keysFor([])).toContain('title');
  expect(keysFor(['due'])).not.toContain('title');
});

test('a loop through a trigger and an event is told once, with its steps', () => {
  const set = (field) => [{ rule: 'folder', rules: [{ rule: 'setField', field, value: '1' }] }];
  const emit = [{ rule: 'emitEvent', eventType: 'changed' }];
  const triggers = [{ name: 'watch', on: ['update'], fields: ['amount'], rules: emit }];
  const react = (field) => [
    { name: 'react', kind: 'event', eventType: 'changed', rules: set(field) },
  ];

  expect(warned({ triggers, actions: react('amount') })).toEqual([
    'react: This may set itself off again and again: React → Watch → React',
  ]);
  expect(warned({ triggers, actions: react('margin') })).toEqual([]);
  const stamp = { name: 'stamp', on: ['update'], rules: set('amount') };
  expect(warned({ triggers: [stamp] })).toHaveLength(1);
  expect(warned({ triggers: [{ ...stamp, active: false }] })).toEqual([]);
  expect(warned({ triggers: [{ ...stamp, vetoable: true }] })).toEqual([]);
});
