import { expect, test } from 'vitest';
import { compileApp, typeNamed } from '#shared/model/app';
import { appFile } from '#shared/model/app-file';
import { columnsOf, moveBetween, offersLeaving } from './moves';

const statuses = [{ name: 'open' }, { name: 'held' }, { name: 'done' }];
const file = appFile.parse({ format: 1, types: [{ name: 'job', statuses }] });
const type = typeNamed(compileApp(file, 1), 'job');

const offer = (name, to, code?) => ({
  action: { name, to },
  problem: code && { code, message: `${name} is ${code}` },
});
const toDone = (...offers) => moveBetween(type, offers, 'open', 'done');

test('every status has a column, in which the order of the list is kept', () => {
  const documents = ['done', 'open', 'done'].map((status, id) => ({ id, status }));
  expect([...columnsOf(type, documents)]).toEqual([
    ['open', [documents[1]]],
    ['held', []],
    ['done', [documents[0], documents[2]]],
  ]);
});

test('the one usable action that leads to a column runs', () => {
  const finish = offer('finish', 'done');
  const move = toDone(offer('hold', 'held'), offer('force', 'done', 'forbidden'), finish);
  expect(move).toEqual({ kind: 'run', action: finish.action });
});

test('the user picks where several actions lead to a column', () => {
  const offers = [offer('finish', 'done'), offer('cancel', 'done')];
  expect(toDone(offer('hold', 'held'), ...offers)).toEqual({ kind: 'choose', offers });
});

test.each([
  [[offer('hold', 'held')], 'No action leads from Open to Done.'],
  [[offer('force', 'done', 'forbidden')], 'force is forbidden'],
  [[offer('force', 'done', 'forbidden'), offer('finish', 'done', 'invalid')], 'finish is invalid'],
])('a refusal gives the reason that helps most: %#', (offers, reason) => {
  expect(toDone(...offers)).toEqual({ kind: 'refuse', reason });
});

test('an action that keeps the status is no move', () => {
  const offers = [offer('touch', 'open'), offer('print', undefined), offer('hold', 'held')];
  expect(moveBetween(type, offers, 'open', 'open')).toEqual({ kind: 'stay' });
  expect(offersLeaving(offers, 'open')).toEqual([offers[2]]);
});
