import { expect, test } from 'vitest';
import { startTestServer } from '../testing/server';

const appWith = (field) => ({
  format: 1,
  types: [{ name: 'part', fields: [{ name: 'code', type: 'text', ...field }] }],
});

test.each([
  [['a', 'b', 'a'], { unique: true }, /cannot be unique, because the documents \S+ and \S+ have/],
  [['1.5', '1.50'], { unique: true, type: 'decimal' }, /cannot be unique/],
  [['7', '007'], { type: 'integer' }, /007\S+ would lose its start/],
  [['+31201234567'], { type: 'decimal' }, /would lose its start/],
])('G11: the values %j keep a field from becoming %j', async (codes, field, cause) => {
  const { admin } = await startTestServer({ app: appWith({}) });
  for (const code of codes) await admin.create('part', { code });
  await expect(admin.publish(appWith(field))).rejects.toThrow(cause);
  expect((await admin.list('part')).map(({ fields }) => fields.code)).toEqual(codes);
});

test('empty values, and those of deleted documents, are no duplicates', async () => {
  const { admin } = await startTestServer({ app: appWith({}) });
  const { id } = await admin.create('part', { code: '0.5' });
  await admin.call('DELETE', `/documents/part/${id}`);
  for (const code of [null, null, '0.5', '0']) await admin.create('part', { code });
  await admin.publish(appWith({ unique: true, type: 'decimal', scale: 1 }));
  expect((await admin.list('part')).map(({ fields }) => fields.code)).toEqual([
    null,
    null,
    '0.5',
    '0.0',
  ]);
});
