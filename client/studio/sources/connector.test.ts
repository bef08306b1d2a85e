import { expect, test } from 'vitest';
import type { JsonObject } from '#shared/draft/cells';
import { CONNECTOR_TYPES } from '#shared/model/connectors';
import { changesInApp } from '#shared/publish/changes';
import { controlsOf } from '../rules/controls';
import { CHOICES, controlsFor, secretsOf } from './connector';

const keysFor = (connector: Record<string, string>) =>
  controlsFor({ connector }).map(({ key }) => key);

test.each(Object.entries(CONNECTOR_TYPES))(
  'each setting of %s has a control',
  (_kind, { schema }) => {
    const controls = controlsOf(schema).filter(({ key }) => key !== 'kind');
    expect(controls.filter(({ kind }) => !kind)).toEqual([]);
    for (const { key, choices } of controls) {
      expect(CHOICES[key]?.map(({ value }) => value) ?? choices).toEqual(choices);
    }
  },
);

test('a setting that the way of paging does not read is shown only while it has a value', () => {
  expect(keysFor({ kind: 'http' })).not.toContain('next');
  expect(keysFor({ kind: 'http', paging: 'cursor' })).toContain('next');
  expect(keysFor({ kind: 'http', next: 'after' })).toContain('next');
});

test('secrets are found by name and in templates', () => {
  const headers = { a: '{{SECRET["key"]}}', b: "{{ SECRET['user'] }}:{{SECRET['key']}}" };
  expect(secretsOf({ connector: { secret: 'token', headers } })).toEqual(['token', 'key', 'user']);
});

test('a change to a connector is told setting by setting, without its defaults', () => {
  const app = (connector: JsonObject) => ({ format: 1, sources: [{ name: 'stock', connector }] });
  const old = { kind: 'http', url: 'https://a.example', key: 'id' };
  const told = (connector: JsonObject) => changesInApp(app(old), app(connector))[0]?.details;
  expect(told({ ...old, key: 'code' })).toEqual(['Key: code (was id)']);
  expect(told({ kind: 'folder', path: 'in' })).toEqual([
    'Connector: Folder (was HTTP API)',
    'Path: in',
  ]);
});
