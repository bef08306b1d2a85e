import { expect, onTestFinished, test, vi } from 'vitest';
import { ruleNamed } from '#shared/rules/registry';
import { findEntry } from '../store/inbox';
import { startTestServer } from '../testing/server';
import { planDeviceCommand } from './commands';

const actions = [{ name: 'go', from: { active: [] }, rules: [{ rule: 'saveDocument' }] }];

async function sendFailingWith(error) {
  const server = await startTestServer({ app: { format: 1, types: [{ name: 'job', actions }] } });
  const { id } = await server.admin.create('job');
  const spy = vi.spyOn(ruleNamed('saveDocument'), 'run').mockRejectedValue(error);
  onTestFinished(() => spy.mockRestore());
  const command = { id: 'c1', kind: 'act', type: 'job', document: id, action: 'go' };
  const plan = planDeviceCommand(server.core, { command, username: 'admin', device: 'tablet' });
  const sent = await server.core.committer.run(plan).catch((thrown) => thrown);
  return { server, sent, entry: await findEntry(server.core.database.reader, 'c1') };
}

test('G1: a fault in the code sends its command to the inbox, and is reported', async () => {
  const fault = new TypeError('x is not a function');
  const { server, sent, entry } = await sendFailingWith(fault);
  expect([sent.verdict.state, entry.entry.problem.code]).toEqual(['refused', 'failed']);
  expect(server.errors.splice(0)).toEqual([fault]);
});

test('a fault of the machine gives no verdict, so that the device sends the command again', async () => {
  const fault = new Error('disk I/O error');
  expect(await sendFailingWith(fault)).toMatchObject({ sent: fault, entry: undefined });
});
