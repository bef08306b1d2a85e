import { Client } from '../../server/testing/client';
import { appFile } from './app';
import { PASSWORD } from './servers';

const DEVICES_PER_USER = 2;
const OPENING_BALANCE = 100;

/** Publishes the app, gives each user an account and a job, and enrols their devices. */
export async function setUp(url, bankUrl, deviceCount) {
  const anyone = new Client(url);
  const { token } = await anyone.call('POST', '/login', { username: 'admin', password: PASSWORD });
  const admin = new Client(url, token);
  await admin.publish(appFile(bankUrl));

  const length = Math.ceil(deviceCount / DEVICES_PER_USER);
  const usernames = Array.from({ length }, (_, index) => `user${index}`);
  const opening = [];
  async function create(type, fields) {
    const { id, status } = await admin.create(type, fields);
    opening.push({ id, type, status, createdBy: 'admin', fields });
  }
  for (const username of usernames) {
    await admin.call('POST', '/users', { username, password: PASSWORD, groups: ['staff'] });
    await create('account', { owner: username, balance: OPENING_BALANCE });
    await create('job', { lead: username, worker: username, count: 0, stamps: 0, paid: 0 });
  }

  const signIns = [];
  for (let index = 0; index < deviceCount; index += 1) {
    const link = await admin.call('POST', '/enrolments', { username: usernames[index % length] });
    signIns.push(await anyone.call('POST', '/enrol', { token: link.token }));
  }
  return { usernames, opening, signIns };
}
