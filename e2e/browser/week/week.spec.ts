import { join } from 'node:path';
import { expect } from '@playwright/test';
import { button, field, goTo, heading, signIn } from '../testing/screens';
import { assess, fillIn, handIn, openClaim, photo } from './assessing';
import { test, withMileage } from './company';
import { addMileage, discard, entriesOn } from './inbox';
import { claimsOn, countsOf, sorted, statusesOn, takeStock, type Job } from './ledger';
import { fleetRow, importClaims, pass, reassign, resetLinkFor } from './office';
import { allSent, reopenFull, signInAgain, signOut } from './tablets';

const NEW_PASSWORD = 'nine blue teapots';
const THREE_YEARS = 3 * 365 * 86_400_000;

test('G1, G2, G11: after a week on five tablets, all that a screen showed as saved is there, once', async ({
  folder,
  server,
  newTablet,
  desk,
}) => {
  test.setTimeout(1_200_000);
  const backup = join(folder, 'backup.tar');
  /** Every job that a screen has shown as saved. */
  const ledger: Job[] = [];
  /** Two of Otto's jobs, which the office gives to Nora while he is away. She does the second too. */
  let handedOver: Job;
  let doneTwice: Job;

  const offline = await newTablet('offline');
  const misdated = await newTablet('misdated');
  const full = await newTablet('full');
  const shared = await newTablet('shared');
  const ordinary = await newTablet('ordinary');
  await misdated.context.clock.setSystemTime(Date.now() - THREE_YEARS);

  const [admin, mona, chris] = [await desk('admin'), await desk('mona'), await desk('chris')];
  let otto = await offline.signIn('otto');
  const wanda = await misdated.signIn('wanda');
  let farid = await full.signIn('farid');
  const samOrSara = await shared.signIn('sam');
  const nora = await ordinary.signIn('nora');

  await test.step('Monday: the claims are loaded, and Otto leaves for the hills', async () => {
    await importClaims(mona);
    expect((await claimsOn(server)).slice(0, 2)).toMatchObject([
      { fields: { claimNumber: '0011', assessor: 'otto', total: '1330.45' } },
      { fields: { dateOfLoss: '2026-12-02', description: 'Hail; roof and bonnet' } },
    ]);
    await expect(otto.getByRole('main').getByRole('listitem')).toHaveText([/001/, /001/, /001/]);
    await offline.disconnect(otto);

    ledger.push(await assess(otto, '0011', { by: 'Otto', photos: 2 }));
    await expect(otto.locator('footer')).toBeHidden();
    ledger.push(await assess(wanda, '0021', { by: 'Wanda' }));
    ledger.push(await assess(farid, '0031', { by: 'Farid' }));
    ledger.push(await assess(nora, '0061', { by: 'Nora', photos: 2 }));
    await expect(await fleetRow(admin, 'Wanda')).toContainText('Wrong clock');
  });

  await test.step('Tuesday: one tablet changes hands, and another runs out of room', async () => {
    otto = await offline.restart('/');
    handedOver = await assess(otto, '0012', { by: 'Otto', photos: 2 });
    ledger.push(handedOver);

    await allSent(samOrSara);
    await shared.disconnect(samOrSara);
    ledger.push(await assess(samOrSara, '0041', { by: 'Sam' }));
    await signOut(samOrSara, { hasUnsentWork: true });
    shared.network.set('up');
    await signIn(samOrSara, 'sara');
    ledger.push(await assess(samOrSara, '0051', { by: 'Sara' }));
    await expect(await fleetRow(admin, 'Sam')).toContainText(/is stranded.*2 changes, 2 files/s);

    await openClaim(farid, '0032');
    const job = await fillIn(farid, '0032', { by: 'Farid' });
    await expect(heading(farid)).toContainText('On this device');
    const { page, makeRoom } = await reopenFull(full, farid.url());
    farid = page;
    await field(farid, 'Photos').setInputFiles(await photo(farid, 'no-room.jpg'));
    await expect(farid.getByText('no-room.jpg was not added')).toBeInViewport();
    await button(farid, 'Leave out').click();
    const description = `${job.description} The glass is gone.`;
    await field(farid, 'Description').fill(description);
    await button(farid, 'Assess').click();
    await expect(farid.getByText('This device could not store that')).toBeVisible();
    await expect(heading(farid)).toContainText(/Open\s*Not stored yet/);
    await expect(await fleetRow(admin, 'Farid')).toContainText('Low on space');
    await makeRoom();
    await handIn(farid);
    ledger.push({ ...job, description });
    await expect(farid.getByText('could not store')).toHaveCount(0);

    await pass(chris, '0021', 'Check');
    await allSent(wanda, farid, samOrSara, nora);
    expect(await server.command('backup', backup)).toContain('verified');
  });

  await test.step('Wednesday: the form changes, work is reassigned, and a password is reset', async () => {
    await server.api('PUT', '/app', withMileage());
    doneTwice = await assess(otto, '0013', { by: 'Otto' });
    ledger.push(doneTwice);
    await reassign(mona, '0012', 'Nora');
    await reassign(mona, '0013', 'Nora');
    await reassign(mona, '0034', 'Wanda');

    await nora.goto(await resetLinkFor(admin, 'Nora Visser'));
    await field(nora, 'New password').fill(NEW_PASSWORD);
    await button(nora, 'Save and sign in').click();
    await allSent(nora);
    ledger.push(await assess(nora, '0013', { by: 'Nora', mileage: 61_200 }));
    ledger.push(await assess(wanda, '0034', { by: 'Wanda', photos: 2, mileage: 148_000 }));
    await pass(chris, '0034', 'Check');
    await pass(mona, '0021', 'Approve');

    await misdated.context.clock.setSystemTime(Date.now());
    await wanda.reload();
    ledger.push(await assess(wanda, '0022', { by: 'Wanda', mileage: 30_440 }));
    ledger.push(await assess(farid, '0033', { by: 'Farid', mileage: 9_870 }));
    ledger.push(await assess(samOrSara, '0052', { by: 'Sara', mileage: 77_015 }));
    await signOut(samOrSara);
    await signIn(samOrSara, 'sam');
    await allSent(wanda, farid, nora);
  });

  await test.step('Thursday: a backup is restored, and the tablets give back what it lacks', async () => {
    await server.whileStopped(() => server.command('restore', '--replace', backup));
    await signInAgain(nora, NEW_PASSWORD);
    await signInAgain(samOrSara);
    await goTo(farid, 'Inbox');
    await expect(entriesOn(farid, '0033').first()).toContainText(/mileage.*A restore undid this/);

    await server.api('PUT', '/app', withMileage());
    await expect(farid.getByText('Nothing of yours needs attention')).toBeVisible();
    ledger.push(await assess(nora, '0062', { by: 'Nora', mileage: 18_950 }));
    ledger.push(await assess(samOrSara, '0042', { by: 'Sam', mileage: 52_300 }));
    await signOut(samOrSara);
    await signIn(samOrSara, 'sara');
    await expect
      .poll(() => statusesOn(server))
      .toEqual({
        open: ['0011', '0012', '0041'],
        assessed: ['0013', '0022', '0031', '0032', '0033', '0042', '0051', '0052', '0061', '0062'],
        checked: ['0034'],
        approved: ['0021'],
      });
  });

  await test.step('Friday: Otto is back, and the counts match', async () => {
    await offline.reconnect(otto);
    const refused = [handedOver, doneTwice];
    expect(countsOf(ledger)).toEqual({ jobs: 16, photos: 20, signatures: 16 });
    expect(await takeStock(server)).toEqual({
      applied: sorted(ledger.filter((job) => !refused.includes(job))),
      waiting: sorted(refused),
      exceptions: [
        '0011: otto, assess',
        '0012: otto, assess',
        '0012: otto, edit',
        '0013: otto, assess',
        '0013: otto, edit',
        '0041: sam, assess',
      ],
    });
    await goTo(otto, 'Inbox');
    await expect(otto.getByRole('article').filter({ hasNotText: '0011' })).toHaveText([
      /0012.*given to someone else.*Seen by Otto.*2 photos.*1 signature/s,
      /0012.*waits for an earlier change/s,
      /0013.*given to someone else.*Seen by Otto.*1 photo.*1 signature/s,
      /0013.*waits for an earlier change/s,
    ]);
  });

  await test.step('Friday afternoon: the inboxes are settled, and every claim is approved', async () => {
    await addMileage(otto, '0011', 204_100);
    await signOut(samOrSara);
    await signIn(samOrSara, 'sam');
    await addMileage(samOrSara, '0041', 40_900);

    await goTo(mona, 'Inbox');
    await button(entriesOn(mona, '0012'), 'Apply').click();
    await openClaim(nora, '0012');
    await button(nora, 'Otto-0012-2.jpg').scrollIntoViewIfNeeded();
    await expect(nora.getByRole('img', { name: 'Otto-0012-2.jpg' })).toBeVisible();
    await field(nora, 'Mileage').fill('88300');
    await handIn(nora);

    await goTo(otto, 'Inbox');
    await discard(entriesOn(otto, '0012').filter({ hasText: 'has been settled' }));
    await discard(entriesOn(otto, '0013').filter({ hasText: 'Seen by Otto' }));
    await discard(entriesOn(otto, '0013'));
    await allSent(otto, samOrSara, nora);

    await pass(mona, '0011', 'Check');
    await expect(button(mona, 'Approve')).toHaveAccessibleDescription(/someone else must approve/);
    await pass(chris, '0011', 'Approve');
    for (const claim of (await statusesOn(server)).assessed) await pass(chris, claim, 'Check');
    for (const claim of (await statusesOn(server)).checked) await pass(mona, claim, 'Approve');

    const kept = ledger.filter((job) => job !== doneTwice);
    expect(await takeStock(server)).toEqual({ applied: sorted(kept), waiting: [], exceptions: [] });
    expect(await statusesOn(server)).toEqual({ approved: sorted(kept).map((job) => job.claim) });
  });
});
