import { expect, test } from 'vitest';
import { startPeer } from '../../server/effects/testing/peer';
import { startTestServer } from '../../server/testing/server';
import { Dice } from '../sync/simulation/dice';
import { turns } from '../sync/testing/turns';

const CLAIMS = 60;
const BUDGET = 70;
const WAYS = ['plain', 'call', 'script', 'both'];

const integers = (...names) => names.map((name) => ({ name, type: 'integer', default: 0 }));

const SCRIPT = `const [counter] = await docket.query('counter');
  const next = await docket.updateDocument(counter.id, { count: counter.fields.count + 1 });
  docket.setField('ticket', next.fields.count);`;

/**
 * A claim books some hours and spends from a budget. Granted or not, it takes a ticket from one
 * counter, so the tickets name the serial order that the server must have kept to.
 */
function appFor(bank) {
  const query = (type, filter, as) => ({ rule: 'query', type, filter, as });
  const set = (field, value) => ({ rule: 'setField', field, value });
  const call = { rule: 'restCall', url: `${bank}/{{DOC["_id"]}}` };
  const script = { rule: 'executeScript', code: SCRIPT };
  const ticket = [
    {
      rule: 'updateDocuments',
      type: 'counter',
      filter: '',
      fields: { count: 'ITEM["count"] + 1' },
    },
    query('counter', '', 'counters'),
    set('ticket', 'SUM(V["counters"][*].F["count"])'),
  ];
  const judge = [
    query('claim', 'granted = 1 AND start < {{F["end"]}} AND end > {{F["start"]}}', 'overlaps'),
    query('claim', 'granted = 1', 'granted'),
    set('spent', 'SUM(V["granted"][*].F["cost"])'),
    set('granted', `IF(COUNT(V["overlaps"]) = 0 AND F["spent"] + F["cost"] <= ${BUDGET}, 1, 0)`),
  ];
  const rules = {
    plain: [...ticket, ...judge],
    call: [...ticket, ...judge, call],
    script: [...judge, script],
    both: [script, call, ...judge],
    // These two take no ticket, so only their queries can tell that they have gone stale.
    quiet: judge,
    quietCall: [...judge, call],
  };
  const actions = Object.entries(rules).map(([name, rules]) => ({
    name,
    from: { active: [] },
    rules,
  }));
  const fields = integers('start', 'end', 'cost', 'ticket', 'spent', 'granted');
  const bump = set('count', 'F["count"] + 1');
  const bumpScript = "docket.setField('count', docket.document.fields.count + 1);";
  const bumps = {
    plain: [bump],
    call: [bump, call],
    script: [{ rule: 'executeScript', code: bumpScript }],
    both: [{ rule: 'executeScript', code: bumpScript }, call],
  };
  const counter = {
    name: 'counter',
    fields: integers('count'),
    actions: WAYS.map((name) => ({ name, from: { active: [] }, rules: bumps[name] })),
  };
  return { format: 1, types: [{ name: 'claim', fields, actions }, counter] };
}

async function open(seed) {
  const dice = new Dice(seed);
  const bank = await startPeer(() => turns(dice.below(20)).then(() => ({})));
  const reach = { allowHosts: [bank.host] };
  const { admin } = await startTestServer({ app: appFor(bank.url), reach });
  return { dice, bank, admin, counter: await admin.create('counter') };
}

/** Sends all claims at once, and gives them as they ended. */
async function race({ dice, bank, admin }, ways) {
  const claims = [];
  while (claims.length < CLAIMS) {
    const start = dice.below(60);
    const fields = { start, end: start + 1 + dice.below(4), cost: 1 + dice.below(9) };
    claims.push({ ...(await admin.create('claim', fields)), way: dice.pick(ways) });
  }
  await Promise.all(claims.map((claim) => admin.act(claim, claim.way)));

  const callers = claims.filter(({ way }) => /call|both/i.test(way)).map(({ id }) => `/${id}`);
  expect(bank.heard.map(({ url }) => url).sort()).toEqual(callers.sort());
  return (await admin.list('claim')).map(({ fields }) => fields);
}

/** What comes of the claims when they are judged one after another. */
function inSeries(claims) {
  const granted = [];
  return claims.map((claim) => {
    const spent = granted.reduce((sum, { cost }) => sum + cost, 0);
    const isFree = granted.every(({ start, end }) => start >= claim.end || end <= claim.start);
    const isGranted = isFree && spent + claim.cost <= BUDGET;
    if (isGranted) granted.push(claim);
    return { ...claim, spent, granted: Number(isGranted) };
  });
}

const SEEDS = [1, 2, 3];
const oneTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

test.each(SEEDS)(
  'G4: claims at once end as they would in order of ticket (seed %i)',
  async (seed) => {
    const claims = (await race(await open(seed), WAYS)).sort((a, b) => a.ticket - b.ticket);
    expect(claims.map(({ ticket }) => ticket)).toEqual(oneTo(CLAIMS));
    expect(claims).toEqual(inSeries(claims));
  },
);

test.each(SEEDS)(
  'G4: claims that share only queries end as in some order (seed %i)',
  async (seed) => {
    const claims = await race(await open(seed), ['quiet', 'quietCall', 'quietCall']);
    // Spending only grows, and of those that saw the same sum, the one that added to it came last.
    claims.sort((a, b) => a.spent - b.spent || a.granted - b.granted);
    expect(claims).toEqual(inSeries(claims));
    expect(new Set(claims.map(({ granted }) => granted))).toEqual(new Set([0, 1]));
  },
);

test.each(SEEDS)(
  'G4: under a stream of quick writes, no slow one starves (seed %i)',
  async (seed) => {
    const { dice, bank, admin, counter } = await open(seed);
    const counts = [];
    const bump = async (way) => counts.push((await admin.act(counter, way)).fields.count);
    let isOver = false;
    const streams = oneTo(4).map(async () => {
      while (!isOver) await bump('plain');
    });
    const slow = oneTo(18).map(() => dice.pick(WAYS.slice(1)));
    await Promise.all(slow.map(bump)).finally(() => (isOver = true));
    await Promise.all(streams);

    expect(counts.sort((a, b) => a - b)).toEqual(oneTo(counts.length));
    expect(bank.heard).toHaveLength(slow.filter((way) => way !== 'script').length);
  },
);
