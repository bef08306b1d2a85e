import { expect, test } from 'vitest';
import { compileApp } from '../model/app';
import { parseApp } from './check-app';
import { runAsWarnings } from './run-as';

test('rules that are to run as an unknown or inactive user are pointed out', () => {
  const order = {
    name: 'order',
    actions: [{ name: 'sweep', kind: 'scheduled', schedule: { every: 'PT1H' }, runAs: 'gone' }],
    triggers: [{ name: 'note', on: ['create'], runAs: 'ann' }],
  };
  const processes = [{ name: 'tidy', runAs: 'nobody' }];
  const sources = [{ name: 'scans', connector: { kind: 'folder', path: 'in' }, runAs: 'robot' }];
  const file = { format: 1, types: [order], processes, sources };
  const people = new Map([
    ['ann', { username: 'ann', displayName: 'Ann', groups: [], active: true }],
    ['gone', { username: 'gone', displayName: 'Gone', groups: [], active: false }],
  ]);
  expect(runAsWarnings(compileApp(parseApp(file), 1), people)).toMatchObject([
    { address: ['types', 'order', 'actions', 'sweep'], message: expect.stringContaining('"gone"') },
    { address: ['processes', 'tidy'], key: 'runAs' },
    { address: ['sources', 'scans'], key: 'runAs' },
  ]);
});
