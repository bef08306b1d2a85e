import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { admin } from '#shared/engine/testing/world';
import { Refusal } from '#shared/model/problem';
import { closeCore, openCore } from '../core';
import { openDatabase } from '../data-folder';
import { findDocument } from '../store/documents';
import { chosenDatabase } from '../store/testing/chosen';
import { writeUser } from '../store/users';
import { planCommand } from './commands';
import { planPublish } from './publish';

const slot = {
  name: 'slot',
  fields: [
    { name: 'hour', type: 'integer', unique: true },
    { name: 'count', type: 'integer' },
    { name: 'number', type: 'sequence' },
  ],
  actions: [
    {
      name: 'add',
      from: { active: [] },
      rules: [{ rule: 'setField', field: 'count', value: 'F["count"] + 1' }],
    },
  ],
};

describe.each([
  ['under the lock', true],
  ['outside the lock', false],
])('runs that plan %s', (_name, isInProcess) => {
  async function start() {
    const folder = mkdtempSync(join(tmpdir(), 'docket-'));
    const { url, drop } = await chosenDatabase();
    const core = await openCore({ ...(await openDatabase(folder, url)), isInProcess });
    onTestFinished(async () => {
      await closeCore(core);
      await drop();
      rmSync(folder, { recursive: true });
    });
    const { committer } = core;
    await committer.write((it) => it.reconfigure((config) => writeUser(it.sql, admin, config)));
    await committer.write(planPublish(core, { format: 1, types: [slot] }, admin));
    const send = (id, more) => {
      const command = { id, type: 'slot', kind: 'create', document: id, ...more };
      return committer.run(planCommand(core, { command, username: 'admin' }));
    };
    return { core, send };
  }
  const times = (count, work) =>
    Promise.all(Array.from({ length: count }, (_, index) => work(`c${index}`)));

  test('G4: each see the one before on a hot document', async () => {
    const { core, send } = await start();
    await send('hot');
    await times(50, (id) => send(id, { kind: 'act', action: 'add', document: 'hot' }));
    expect((await findDocument(core.database.reader, 'hot')).fields.count).toBe(50);
  });

  test('G4: cannot both find a query empty, nor take one number', async () => {
    const { send } = await start();
    const same = await times(10, (id) => send(id, { fields: { hour: 9 } }));
    expect(same.filter(({ verdict }) => verdict.state === 'applied')).toHaveLength(1);
    const others = await times(10, (id) => send(`${id}x`));
    expect(new Set(others.map(({ document }) => document.fields.number)).size).toBe(10);
  });

  test('do not suffer from one that throws, before or after it has written', async () => {
    const { core, send } = await start();
    const refusal = new Refusal('invalid', 'No.');
    const halfway =
      async () =>
      async ({ sql }) => {
        await sql.run('DELETE FROM documents');
        throw refusal;
      };
    const { committer } = core;
    const runs = [
      send('a'),
      committer.run(() => Promise.reject(refusal)),
      committer.run(halfway),
      send('b'),
    ];
    const states = (await Promise.allSettled(runs)).map(({ status }) => status);
    expect(states).toEqual(['fulfilled', 'rejected', 'rejected', 'fulfilled']);
    expect(await findDocument(core.database.reader, 'a')).toBeDefined();
  });
});
