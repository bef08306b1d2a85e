import { setTimeout as pause } from 'node:timers/promises';

const HOT_ACCOUNTS = 4;
const [ROOMS, HOURS] = [3, 40];
const MAX_ONLINE = 3;
const MAX_OFFLINE = 12;

function transfer({ dice, accounts, newId }) {
  const pick = () => accounts[dice.below(dice.chance(0.5) ? HOT_ACCOUNTS : accounts.length)];
  const fields = { payer: pick(), payee: pick(), amount: 1 + dice.below(60) };
  return { kind: 'create', type: 'transfer', document: newId(), fields };
}

function bookOrCancel({ dice, newId }, device) {
  const own = dice.pick(device.documents('booking'));
  if (own) return { kind: 'delete', type: 'booking', document: own.id };
  const start = dice.below(HOURS);
  const fields = { room: dice.below(ROOMS), start, end: start + 1 + dice.below(3) };
  return { kind: 'create', type: 'booking', document: newId(), fields };
}

/** Chosen from the device's own copy, which may be far behind. */
function workOnJob({ dice, usernames, newId }, device) {
  const job = dice.pick(device.documents('job'));
  const subject = { type: 'job', document: job.id };
  const act = (action) => ({ ...subject, kind: 'act', action });
  const edit = (name, value) => {
    const base = { [name]: job.fields[name] ?? null };
    return { ...subject, kind: 'edit', fields: { [name]: value }, base };
  };
  if (job.status === 'closed') return act('reopen');
  const anyone = [
    [10, act('tally')],
    [4, edit('note', newId())],
  ];
  const lead = [
    [4, edit('worker', dice.pick(usernames))],
    [2, act('pay')],
    [1, act('close')],
  ];
  return dice.weighted(
    job.fields.lead === device.kit.user.username ? [...anyone, ...lead] : anyone,
  );
}

const WORK = [
  [3, transfer],
  [2, bookOrCancel],
  [5, workOnJob],
];

async function saveSome(shift, device, most) {
  const { dice, ledger } = shift;
  for (let left = 1 + dice.below(most); left > 0 && shift.hasRoom(); left -= 1) {
    const id = await device.save(dice.weighted(WORK)(shift, device));
    if (id) ledger.saved.push(id);
  }
}

/** One device's day. It loses its connection with commands in flight, and works on without it. */
export async function workShift(shift, device) {
  const { dice } = shift;
  while (!shift.isOver()) {
    await shift.until(() => shift.isOver() || (device.unanswered === 0 && shift.hasRoom()));
    await saveSome(shift, device, MAX_ONLINE);
    if (dice.chance(0.02)) device.repeat?.();
    if (!dice.chance(0.04)) continue;
    await pause(dice.below(50));
    await device.goOffline();
    await saveSome(shift, device, MAX_OFFLINE);
    await pause(dice.below(2_000));
    await device.goOnline();
  }
}
