import { randomBytes } from 'node:crypto';
import { expect, onTestFinished, test, vi } from 'vitest';
import { download } from '../../server/files/testing/evidence';
import { canMountDisk, MEGABYTE, openProcess } from './testing/process';
import { openDevice } from './testing/replica';
import { storeApp } from './testing/store';

const PATIENCE = { timeout: 100_000, interval: 100 };
const FULL = {
  status: 507,
  body: { error: { code: 'disk_full', message: expect.stringContaining('disk is full') } },
};

test.runIf(canMountDisk())(
  'G1 G3: a full disk gives clear errors and no damage, and all goes on once there is room',
  async () => {
    const server = await openProcess({ onSmallDisk: true });
    onTestFinished(() => server.close());
    const { admin } = server;
    await admin.publish(storeApp());
    const ann = await server.addUser('ann', ['staff']);
    const box = await ann.create('box', {
      label: 'Before',
      content: randomBytes(400_000).toString('hex'),
    });
    const { device, replica, until } = await openDevice(ann, await ann.call('GET', '/me'));
    await until(() => replica.connection === 'online');
    const content = randomBytes(MEGABYTE);
    const rows = `label\n${'Imported\n'.repeat(3_000)}`;
    const upload = () => ann.send('POST', '/files?name=a', content);
    const load = () => ann.send('POST', '/import/box', rows, { 'idempotency-key': 'rows' });
    async function backUp() {
      await admin.call('POST', '/backups');
      return vi.waitFor(async () => {
        const [last] = (await admin.call('GET', '/backups')).backups;
        expect(last.state).not.toBe('running');
        return last;
      }, PATIENCE);
    }

    // With a little room, each of these gets part of the way.
    await server.order('fill', 400_000);
    expect(await backUp()).toMatchObject({ state: 'failed', note: FULL.body.error.message });
    expect(await upload()).toMatchObject(FULL);
    expect(await load()).toMatchObject(FULL);

    await server.order('fill', 0);
    const fields = { content: 'x'.repeat(MEGABYTE) };
    expect(await ann.send('POST', '/documents/box', { fields })).toMatchObject(FULL);
    expect(await upload()).toMatchObject(FULL);
    expect(await load()).toMatchObject(FULL);
    await device.tab.save(box.id, { label: 'Meanwhile', ...fields });
    await until(() => replica.connection !== 'online');
    expect((await device.stored()).outbox).toHaveLength(1);
    expect(await ann.read(box)).toEqual(box);
    expect(new Set(await server.order('faults'))).toEqual(new Set(['ENOSPC', 'SQLITE_FULL']));

    await server.order('makeRoom');
    await until(() => device.tab.verdicts.length > 0);
    expect(await ann.read(box)).toMatchObject({ version: 2, fields: { label: 'Meanwhile' } });
    const { body: file } = await upload();
    await ann.edit(box, { papers: [file] });
    expect(content.equals(Buffer.from(await (await download(ann, file)).arrayBuffer()))).toBe(true);
    expect((await load()).status).toBe(200);
    expect(await ann.list('box')).toHaveLength(3_001);
    expect((await backUp()).state).toBe('done');
    expect(await server.order('damage')).toEqual([]);
  },
  300_000,
);
