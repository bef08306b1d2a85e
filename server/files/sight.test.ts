import { beforeAll, describe, expect, test } from 'vitest';
import { Client } from '../testing/client';
import { openTestServer, type TestServer } from '../testing/server';
import { evidenceApp, named, openEvidence, statusOf, upload, USERS } from './testing/evidence';

describe('G6: who reads which file', () => {
  let server: TestServer;

  beforeAll(async () => {
    const withOld = evidenceApp((job) => {
      job.fields.push({ name: 'old', type: 'file' }, { name: 'oldContracts', type: 'file' });
      job.accessGroups[0].grants[0].except.push('oldContracts');
    });
    server = await openTestServer({ app: withOld, users: USERS });
    const olga = server.as('olga');
    const file = async (content) => [await upload(olga, content)];
    const job = await olga.create('job', {
      worker: 'ann',
      files: [...(await file('in a field')), named('promised')],
      copies: await file('in history'),
      contracts: await file('in a hidden field'),
      old: await file('in a removed field'),
      oldContracts: await file('in a removed hidden field'),
      defects: [{ photo: await file('in a line'), quote: await file('in a hidden column') }],
    });
    await olga.edit(job, { copies: null });
    await olga.delete(await olga.create('job', { worker: 'ann', files: await file('deleted') }));
    const moved = await olga.create('job', { worker: 'ann', files: await file('reassigned') });
    await olga.edit(moved, { worker: 'bob' });
    await file('never attached');
    await server.admin.publish(evidenceApp());
    return server.close;
  });

  test.each([
    ['ann', 'in a field', 200],
    ['ann', 'in a line', 200],
    ['ann', 'in history', 200],
    ['ann', 'in a removed field', 200],
    ['ann', 'promised', 409],
    ['ann', 'in a hidden field', 404],
    ['ann', 'in a hidden column', 404],
    ['ann', 'in a removed hidden field', 404],
    ['ann', 'deleted', 404],
    ['ann', 'reassigned', 404],
    ['ann', 'never uploaded', 404],
    ['bob', 'reassigned', 200],
    ['bob', 'in a field', 404],
    ['bob', 'promised', 404],
    ['olga', 'in a hidden column', 200],
    ['olga', 'never attached', 404],
    ['admin', 'deleted', 200],
    ['nobody', 'in a field', 401],
  ])('%s asks for the file "%s": %i', async (name, content, status) => {
    const client = name === 'nobody' ? new Client(server.url, 'none') : server.as(name);
    expect(await statusOf(client, named(content))).toBe(status);
    const state = await client.send('GET', `/files/${named(content).hash}/state`);
    expect(state.status).toBe(status === 409 ? 200 : status);
    if (state.status === 200) expect(state.body.isWhole).toBe(status === 200);
  });

  test('what the server has of a file does not show in the progress of another user', async () => {
    const progress = await server.as('bob').call('GET', `/uploads/${named('in a field').hash}`);
    expect(progress).toEqual({ received: 0, isWhole: false });
  });
});

describe('G6: naming a hash', () => {
  async function withContract(change?) {
    const world = await openEvidence(change);
    const contract = await upload(world.olga, 'the contract');
    const job = await world.olga.create('job', { worker: 'ann', contracts: [contract] });
    return { ...world, contract, job };
  }

  test('gives only a promise, which the own upload keeps', async () => {
    const { ann, olga, job, contract } = await withContract();
    await ann.edit(job, { files: [contract] });
    await upload(olga, 'the contract');
    expect(await statusOf(ann, contract)).toBe(409);
    await upload(ann, 'the contract');
    expect(await statusOf(ann, contract)).toBe(200);
  });

  test('is enough for someone who sees the file, and shares it', async () => {
    const { server, bob, contract } = await withContract();
    await server.admin.create('job', { worker: 'bob', files: [contract] });
    expect(await statusOf(bob, contract)).toBe(200);
  });

  test('stays a promise when a rule copies it for someone who sees the file', async () => {
    const { ann, olga, job, contract } = await withContract(({ actions }) =>
      actions[0].rules.push(
        { rule: 'setField', field: 'copies', value: 'F["files"]' },
        { rule: 'createDocument', type: 'job', fields: { worker: '"ann"', files: 'F["files"]' } },
      ),
    );
    await ann.edit(job, { files: [contract] });
    await olga.act(job, 'finish', { fields: { files: [contract, await upload(olga, 'more')] } });
    expect((await ann.list('job')).map(({ fields }) => fields.files[0])).toEqual([
      contract,
      contract,
    ]);
    expect(await statusOf(ann, contract)).toBe(409);
  });

  test('stays a promise when a supervisor applies it from the inbox', async () => {
    const { bob, olga, job, sync, contract } = await withContract();
    const { command } = await sync('bob', job, { files: [contract] });
    expect(await statusOf(bob, contract)).toBe(409);
    await olga.call('POST', `/inbox/${command}/apply`);
    await olga.edit(job, { worker: 'bob' });
    expect((await bob.read(job)).fields.files).toEqual([contract]);
    expect(await statusOf(bob, contract)).toBe(409);
  });

  test("an admin's rule may pass a hidden file on", async () => {
    const copy = { rule: 'setField', field: 'copies', value: 'F["contracts"]' };
    const { ann, job, contract } = await withContract(({ actions }) => actions[0].rules.push(copy));
    await ann.act(job, 'finish');
    expect(await statusOf(ann, contract)).toBe(200);
  });
});

test('G1: a refused file is for its author and those who may settle it, even if it comes late', async () => {
  const { server, ann, bob, olga, sync } = await openEvidence();
  const job = await olga.create('job', { worker: 'olga' });
  const [early, late] = [await upload(ann, 'early'), named('late')];
  const { command, state } = await sync('ann', job, { files: [early, late] });
  expect(state).toBe('refused');
  const seeing = (file) => Promise.all([ann, bob, olga].map((client) => statusOf(client, file)));
  expect(await seeing(early)).toEqual([200, 404, 200]);

  await olga.call('POST', `/inbox/${command}/apply`);
  await server.restart();
  expect(await seeing(late)).toEqual([404, 404, 409]);
  await upload(ann, 'late');
  expect(await seeing(late)).toEqual([404, 404, 200]);
});
