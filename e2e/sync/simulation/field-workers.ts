import { idle, turns } from '../testing/turns';
import { marksIn, without } from './marks';
import { someEdit } from './typing';

/** A form as the screen shows it: the draft's value where there is one, or else the preview's. */
async function open(run, tab, subject) {
  const preview = await tab.replica.preview(subject);
  if (!preview) return undefined;
  const values = { ...preview.document.fields, ...tab.replica.draft(subject.document)?.fields };
  run.diary.look(tab.device, values);
  return { ...preview, subject, values };
}

function someSubject({ dice }, { replica }) {
  const { document, type, isNew } = dice.pick(replica.drafts) ?? {};
  if (document && dice.chance(0.5)) return { document, type, isNew };
  const shown = dice.pick(replica.documents(dice.pick(['job', 'job', 'job', 'job', 'memo'])));
  return shown && { document: shown.id, type: shown.type, isNew: false };
}

async function openSome(run, tab) {
  const subject = someSubject(run, tab);
  return subject && open(run, tab, subject);
}

async function typeInto(run, tab, { subject, values, rights }) {
  const { device, replica } = tab;
  const edit = someEdit(run, device.username, subject.document, values, [...rights.edit]);
  if (!edit) return;
  const replaced = marksIn(Object.keys(edit).map((name) => values[name]));
  const typed = without(marksIn(edit), replaced);
  const drafted = marksIn(replica.draft(subject.document)?.fields);
  run.diary.giveUp(without(replaced, marksIn(edit)).filter((mark) => drafted.includes(mark)));
  run.diary.look(device, edit);
  await replica.setDraft(subject, edit);
  run.diary.save(typed);
}

async function type(run, tab) {
  const form = await openSome(run, tab);
  if (form) await typeInto(run, tab, form);
}

async function save(run, tab) {
  const subject = someSubject(run, tab);
  const form = subject && (await open(run, tab, subject));
  if (form) await typeInto(run, tab, form);
  if (subject) await tab.replica.send(subject);
}

async function act(run, tab) {
  const form = await openSome(run, tab);
  const names = form?.offers.filter(({ problem }) => !problem).map(({ action }) => action.name);
  const action =
    names?.includes('tally') && run.dice.chance(0.4) ? 'tally' : run.dice.pick(names ?? []);
  if (!action) return;
  await tab.replica.send({ ...form.subject, action, seenVersion: form.document.version });
}

async function create(run, tab) {
  const subject = { type: run.dice.pick(['job', 'memo']), document: run.newId(), isNew: true };
  const site = run.dice.pick(tab.replica.documents('site'))?.id ?? null;
  if (subject.type === 'job') {
    await tab.replica.setDraft(subject, { worker: tab.device.username, site });
  }
  await typeInto(run, tab, await open(run, tab, subject));
  await tab.replica.send(subject);
}

async function remove(run, tab) {
  const form = await openSome(run, tab);
  if (!form?.rights.delete || form.subject.isNew) return;
  run.diary.giveUp(marksIn(tab.replica.draft(form.subject.document)?.fields));
  await tab.replica.send({ ...form.subject, delete: true, seenVersion: form.document.version });
}

async function comment(run, { replica }) {
  const job = run.dice.pick(replica.documents('job'));
  if (job) await replica.comment({ type: 'job', document: job.id, comment: run.newId() });
}

async function discardDraft(run, { replica }) {
  const draft = run.dice.pick(replica.drafts);
  if (!draft) return;
  run.diary.giveUp(marksIn(draft.fields));
  await replica.discardDraft(draft.document);
}

async function settleEntry(run, { device, replica }) {
  const entry = run.dice.pick(replica.inbox);
  if (!entry) return;
  run.diary.look(device, entry);
  const choice = run.dice.pick(['applyEntry', 'applyEntry', 'correctEntry', 'discardEntry']);
  if (choice === 'discardEntry') run.diary.giveUp(marksIn(entry.command.fields));
  await replica[choice](entry);
  run.count('settled');
}

/** A step is done in any tab of any device, and the page may be killed in the middle of it. */
function inSomeTab(step) {
  return async (run) => {
    const device = run.dice.pick(run.world.devices);
    const tab = run.dice.pick(device.tabs);
    // Nobody goes from one tab to another faster than the two can talk.
    if (device.tabs.length > 1) await idle();
    if (run.dice.chance(0.97)) return step(run, tab);
    step(run, tab).catch((error) => tab.isAlive && run.world.errors.push(error));
    await turns(run.dice.below(25));
    await device.restart();
    run.count('restarts');
  };
}

export const FIELD_STEPS = [
  [10, type],
  [14, save],
  [14, act],
  [3, create],
  [1, remove],
  [2, comment],
  [1, discardDraft],
  [10, settleEntry],
].map(([weight, step]) => [weight, inSomeTab(step)]);
