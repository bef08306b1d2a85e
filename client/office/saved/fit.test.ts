import { expect, test } from 'vitest';
import { compileApp, typeNamed } from '#shared/model/app';
import { appFile } from '#shared/model/app-file';
import inspections from '../../../examples/inspections.json';
import { fit } from './fit';

const type = typeNamed(compileApp(appFile.parse(inspections), 1), 'inspection');
const settings = {
  query: 'gate',
  status: 'planned',
  onlyMine: true,
  filters: { unsafe: { from: false, to: false } },
  order: { by: 'due', descending: true },
};

test('a saved filter comes back as it was saved', () => {
  expect(fit(type, settings)).toEqual({ ...settings, lost: [] });
});

test('what the app has lost since is left out and named', () => {
  const filters = { ...settings.filters, riskLevel: { to: 3 }, cleared: { from: null } };
  const old = { ...settings, status: 'onHold', filters, order: { by: 'gone', descending: true } };
  expect(fit(type, old)).toEqual({
    ...settings,
    status: undefined,
    order: { by: 'number', descending: false },
    lost: ['Risk level', 'On hold'],
  });
});
