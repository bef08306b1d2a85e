import { expect, test } from 'vitest';
import { parseApp } from './check-app';
import { deviceEdition } from './device-edition';

const connector = { kind: 'http', url: 'https://example.test/parts', key: 'code' };
const part = { name: 'part', fields: [{ name: 'code', type: 'text' }] };
const withRule = (event, rule) => ({ pipelines: [{ name: 'main', on: { [event]: [rule] } }] });
const withSource = (settings) => ({ sources: [{ name: 'stock', connector, ...settings }] });
const withConnector = (settings) => withSource({ connector: settings });

test.each([
  [withRule('onScan', { rule: 'setField', field: 'code', value: 1 }), /cannot run in a pipeline/],
  [withRule('onScan', { rule: 'setItem', fields: { a: 'OLD.F["a"]' } }), /on.onScan\[0\].fields.a/],
  [withRule('onDelete', { rule: 'createSubJobs', over: 1, key: 1 }), /only in onAddUpdate/],
  [withRule('onPublish', { rule: 'saveUser', username: 1 }), /cannot run in a pipeline/],
  [withRule('onPublish', { rule: 'publishToDocuments', type: 'part', key: 'id' }), /named "id"/],
  [withRule('onFetch', { rule: 'exit' }), /onFetch/],
  [{ processes: [{ name: 'nightly', rules: [{ rule: 'exit' }] }] }, /cannot run in a process/],
  [withSource({ pipelines: ['main'] }), /no pipeline named "main"/],
  [
    { ...withRule('onScan', { rule: 'exit' }), ...withSource({ pipelines: ['main', 'main'] }) },
    /twice/,
  ],
  [withSource({ schedule: { cron: 'often' } }), /stock.schedule/],
  [withConnector({ ...connector, url: '{{ITEM["a"]}}' }), /connector.url/],
  [withConnector({ ...connector, paging: 'cursor' }), /connector.next/],
  [withConnector({ kind: 'sql', connection: 'erp', query: 'q', key: 'a' }), /named "erp"/],
  [withConnector({ kind: 'docket', type: 'part', url: 'https://example.test' }), /needs a token/],
  [withConnector({ kind: 'docket', type: 'part', filter: 'size > 1' }), /connector.filter/],
])('publishing refuses %j', (parts, cause) => {
  expect(() => parseApp({ format: 1, types: [part], ...parts })).toThrow(cause);
});

test('G6: no device gets a source or a pipeline', () => {
  const app = parseApp({ format: 1, ...withSource({}), ...withRule('onScan', { rule: 'exit' }) });
  expect(deviceEdition(app)).toMatchObject({ sources: [], pipelines: [] });
});
