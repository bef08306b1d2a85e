import { expect, test } from 'vitest';
import { deviceEdition } from '#shared/publish/device-edition';
import { parseApp } from '#shared/publish/check-app';
import { startPeer } from '../effects/testing/peer';
import { appWith, script, withScripts } from './testing/scripted';

const ADD_STOCK = 'await docket.createDocument("stock", { item: "Pumps", count: 3 });';

test('a script reads its document, user and variables, and sets fields and variables', async () => {
  const code = `docket.setField('amount', docket.document.fields.amount / 3);
    bizzStream.setVariable('result', [docket.user.name, docket.variables.n, docket.document.fields.amount]);`;
  const rules = [{ rule: 'setVariable', name: 'n', value: '1 + 1' }, script(code)];
  const { server, order, run } = await withScripts({ rules });
  expect(await run('rules', { user: 'ann' })).toBe('ann, 2, 3.33');
  expect((await server.admin.read(order)).fields.amount).toBe('3.33');
});

test.each(['0 / 0', '1 / 0', 'new Date("soon")'])('%s empties no field', async (value) => {
  const rules = [script(`docket.setField('amount', ${value});`)];
  const { server, order, run } = await withScripts({ rules });
  expect((await run('rules')).message).toMatch('is not a value that can be stored');
  expect((await server.admin.read(order)).fields.amount).toBe(order.fields.amount);
});

test('a script creates, queries, updates and deletes, and a bound value stays a value', async () => {
  const code = `const items = ['Pumps', 'x" OR count > 0 OR item = "', 'Valves'];
    const made = await Promise.all(items.map((item, count) => docket.createDocument('stock', { item, count })));
    const found = await docket.query('stock', { filter: 'item = {{V["item"]}}', values: { item: items[1] } });
    for (const { id } of found) await docket.deleteDocument(id);
    const [most] = await docket.query('stock', { sort: '-count', limit: 1 });
    const { fields } = await docket.updateDocument(most.id, { count: 9 });
    return [found.length, fields.count, (await docket.getDocument(made[1].id)) === null];`;
  const { run, stock } = await withScripts({ code });
  expect(await run('code')).toBe('1, 9, true');
  expect(await stock()).toEqual([
    { item: 'Pumps', count: 0 },
    { item: 'Valves', count: 9 },
  ]);
});

const FAIL = '{ await null;\n throw new Error("Out of stock"); }';
const THROW = '() => {\n throw new Error("Out of stock"); }';

/** Each starts something that fails on its second line, and leaves its promise in `it`. */
const FAILING = {
  declared: `const it = later(); async function later() ${FAIL}`,
  nameless: `const it = (async function () ${FAIL})();`,
  arrow: `const it = (async () => ${FAIL})();`,
  method: `const it = { async ['go']() ${FAIL} }.go();`,
  ofClass: `class Job { static async go() ${FAIL} } const it = Job.go();`,
  parameter: `const it = (async function (given = (${THROW})()) {})();`,
  mapped: `const [it] = [1].map(async () => ${FAIL});`,
  all: `const it = Promise.all(Array.from([1, 2], async () => ${FAIL}));`,
  chained: `const it = docket.query('stock').then(${THROW}).finally(() => {});`,
  made: `const it = new Promise(${THROW});`,
  rejected: 'const it = Promise.reject(\n new Error("Out of stock"));',
  generator: `const it = (async function* () ${FAIL})().next();`,
};

test.each([
  ['fails the rule', '', { message: expect.stringMatching(/Out of stock.*line 2/) }],
  ['may be caught', 'try { await it; } catch {}', 'done'],
  ['may be caught late', 'for (let i = 0; i < 19; i++) await null; it.catch(() => {});', 'done'],
  ['may be settled', 'await Promise.allSettled([it]);', 'done'],
])('an error in what a script did not await %s', async (_name, sequel, expected) => {
  const scripts = Object.entries(FAILING).map(([name, code]) => [
    name,
    `${code} ${sequel} return 'done';`,
  ]);
  const { run } = await withScripts(Object.fromEntries(scripts));
  for (const [name] of scripts) {
    expect({ name, ending: await run(name) }).toMatchObject({ ending: expected });
  }
});

test('being watched changes nothing in what async functions do', async () => {
  const { run } = await withScripts({
    code: `class Base { async size() { return 1; } }
      class Box extends Base {
        extra = async (more) => (await this.size(more)) * 2;
        async size(more = 0) /* ) */
        { return (await super.size()) + more + arguments.length; }
      }
      class Later extends Promise {}
      const pair = async a => async b => ({ a, b });
      const sum = async function down(n) { return n && n + await down(n - 1); };
      const seen = [];
      for await (const it of (async function* () { yield 1; yield pair; })()) seen.push(typeof it);
      return JSON.stringify([await new Box().extra(3), await (await pair(1))(2), await sum(4), seen, pair.name,
        pair() instanceof Promise, await Later.resolve(5), await Promise.any([Promise.reject(), 6]),
        'async () => {}']);`,
  });
  expect(JSON.parse(await run('code'))).toEqual([
    ...[10, { a: 1, b: 2 }, 10, ['number', 'function'], 'pair', true, 5, 6, 'async () => {}'],
  ]);
});

test('G5: a failure takes back what a script wrote, but not its call or its immediate event', async () => {
  const peer = await startPeer();
  const listener = (name) => ({
    ...{ name, kind: 'event', eventType: name },
    rules: [script('docket.setField("title", docket.document.fields.title + docket.event.mark)')],
  });
  const code = `${ADD_STOCK}
    docket.emitEvent('now', { mark: ' now' });
    docket.emitEvent('later', { mark: ' later' }, { delayInTransaction: true });
    await docket.restCall({ url: '${peer.url}', body: { text: '{{1}}' } });
    docket.fail('Not today.');`;
  const { server, order, run, stock } = await withScripts({}, { allowHosts: [peer.host] });
  const app = appWith({ code });
  app.types[0].actions.push(listener('now'), listener('later'));
  await server.admin.publish(app);

  expect(await run('code', { user: 'ann' })).toEqual({ code: 'failed', message: 'Not today.' });
  await server.queue.idle();
  expect(await stock()).toEqual([]);
  expect((await server.admin.read(order)).fields.title).toBe('Pumps now');
  expect(peer.heard.map(({ method, text }) => [method, text])).toEqual([
    ['POST', '{"text":"{{1}}"}'],
  ]);
});

test('G5: a veto can be caught, and fails the rule if it is not caught or not awaited', async () => {
  const vetoed = 'docket.createDocument("stock", { count: -1 })';
  const { run, stock } = await withScripts({
    caught: `try { await ${vetoed}; } catch ({ code, message }) { return code + ': ' + message; }`,
    chained: `return ${vetoed}.catch(({ code }) => code);`,
    uncaught: `${ADD_STOCK}\nawait ${vetoed};`,
    forgotten: `${ADD_STOCK}\n${vetoed};`,
  });
  expect([await run('caught'), await run('chained')]).toEqual(['vetoed: Out of stock.', 'vetoed']);
  const error = { code: 'vetoed', message: 'Out of stock. See line 2 of the script.' };
  expect([await run('uncaught'), await run('forgotten')]).toEqual([error, error]);
  expect(await stock()).toEqual([]);
});

test('a call that is not awaited has ended before the next rule', async () => {
  const rules = [
    script('Promise.resolve().then(() => docket.createDocument("stock"));'),
    script('return (await docket.query("stock")).length;', { as: 'result' }),
  ];
  expect(await (await withScripts({ rules })).run('rules')).toBe('1');
});

test("G6: under Run As a script has only that user's rights", async () => {
  const { server, run } = await withScripts(
    { look: 'return (await docket.query("stock")).length;', add: ADD_STOCK },
    { action: { runAs: 'ann' } },
  );
  await server.admin.create('stock', { count: 1 });
  expect(await run('look')).toBe('0');
  expect((await run('add')).message).toContain('runs as ann, who may not create Stock');
});

test('a trigger script sees the change, and can itself be set off by a script', async () => {
  const code = `const { crud, old, new: latest } = docket.change;
    docket.setField('item', [crud, old.fields.count, latest.fields.count].join(' '));`;
  const triggers = [{ name: 'note', on: ['update'], vetoable: true, rules: [script(code)] }];
  const { run, stock } = await withScripts(
    { code: `const { id } = ${ADD_STOCK} await docket.updateDocument(id, { count: 5 });` },
    { triggers, limits: { scriptsAtOnce: 1 } },
  );
  await run('code');
  expect(await stock()).toEqual([{ item: 'update 3 5', count: 5 }]);
});

test('a named script gets its parameters, and no script reaches a device', async () => {
  const scripts = [
    { name: 'vat', parameters: ['net'], code: 'return docket.parameters.net * 1.5;' },
  ];
  const call = {
    rule: 'runScript',
    script: 'vat',
    parameters: { net: 'F["amount"]' },
    as: 'result',
  };
  const actions = { named: [call], inline: 'return 1.5;' };
  expect(await (await withScripts(actions, { scripts })).run('named')).toBe('15');
  const onDevice = JSON.stringify(deviceEdition(parseApp(appWith(actions, { scripts }))));
  expect(onDevice).not.toMatch(/1\.5|vat/);
});

test.each([
  ['\n\nnull.x;', "TypeError: cannot read property 'x' of null. See line 3 of the script."],
  ['throw "plain";', 'plain.'],
  ['\ndocket.setField("titel", 1);', 'Order has no field named "titel". See line 2 of the script.'],
  ['await docket.getDocument(7);', 'id: Invalid input: expected string, received number.'],
  ['await docket.deleteDocument("x");', 'There is no document with the id "x".'],
  ['docket.document.fields.title = "x";', "'title' is read-only"],
])('the fault in %j is told to admins, and only to them', async (code, detail) => {
  const { run } = await withScripts({ code });
  expect((await run('code')).message).toContain(detail);
  expect((await run('code', { user: 'ann' })).message).toBe('The rule "Execute Script" failed.');
});

test('publishing points at a syntax error, an unknown script and an unknown parameter', async () => {
  const { server } = await withScripts({});
  const scripts = [{ name: 'vat', code: 'return 1;\nlet = = 2;' }];
  const rules = [
    script('await 1;\n\nif (;'),
    { rule: 'runScript', script: 'tax' },
    { rule: 'runScript', script: 'vat', parameters: { net: 1 } },
  ];
  const { body } = await server.admin.send('PUT', '/app', appWith({ rules }, { scripts }));
  expect(body.error.message.split('\n')).toEqual([
    expect.stringMatching(/rules\[0\]\.code: Unexpected token ';' \(on line 3\)/),
    expect.stringContaining('There is no script named "tax"'),
    expect.stringContaining('There is no parameter named "net"'),
    expect.stringMatching(/^scripts\.vat\.code: .* \(on line 2\)/),
  ]);
});

test('G6: a secret goes into a call, and not into an error', async () => {
  const peer = await startPeer();
  const code = `const key = docket.secret('key');
    await docket.restCall({ url: '${peer.url}', headers: { 'X-Key': key } });
    throw new Error(key);`;
  const { server, run } = await withScripts({ code }, { allowHosts: [peer.host] });
  await server.admin.call('PUT', '/secrets/key', { value: 'open sesame' });
  expect((await run('code')).message).toContain('Error: ••••');
  expect(peer.heard[0].headers['x-key']).toBe('open sesame');
});
