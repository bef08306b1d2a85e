import { expect, test } from 'vitest';
import { script, withScripts } from './testing/scripted';

const TIME = 'passed the limit of 500 ms of computing';
const MEMORY = 'passed the limit of 67108864 bytes of memory';

test.each([
  ['an endless loop', 'for (;;) {}', TIME],
  ['an endless loop of long built-ins', 'const a = Array(1e5).fill("x"); for (;;) a.join();', TIME],
  ['an endless chain of promises', 'for (;;) await null;', TIME],
  ['a pattern that backtracks', '/^(a+)+$/.test("a".repeat(60) + "b");', TIME],
  ['computing between calls', 'for (;;) { for (let i = 0; i < 1e6; i++); docket.log(1); }', TIME],
  ['a memory bomb', 'const a = []; for (;;) a.push(new Uint8Array(1e6));', MEMORY],
  ['a memory bomb that catches', 'for (;;) try { new ArrayBuffer(1e8); } catch {}', MEMORY],
  ['deep recursion', 'const f = () => 1 + f(); f();', 'stack overflow'],
  ['deep JSON', 'JSON.parse("[".repeat(1e6));', 'stack overflow'],
  ['deep source text', 'eval("(".repeat(1e5));', 'stack overflow'],
  ['a promise that never settles', 'await new Promise(() => {});', 'will never settle'],
  ['a flood of calls', 'for (;;) try { await docket.query("stock"); } catch {}', '300 calls'],
  ['a flood of logs', 'for (;;) console.log("again");', '300 calls'],
])('G12: %s ends in a clear error, and the next script runs', async (_name, code, cause) => {
  const scriptMilliseconds = cause === TIME ? 500 : 20_000;
  const limits = { scriptMilliseconds, scriptCalls: 300, scriptsAtOnce: 1 };
  const { run } = await withScripts({ bad: code, good: 'return 6 * 7;' }, { limits });
  expect(await run('bad')).toEqual({ code: 'failed', message: expect.stringContaining(cause) });
  expect(await run('good')).toBe('42');
});

test('G12: a script cannot pile up in the server what it may not hold itself', async () => {
  const bad = `const text = 'x'.repeat(1e6);
    for (;;) docket.emitEvent('big', { text }, { delayInTransaction: true });`;
  const { run } = await withScripts(
    { bad },
    { limits: { scriptBytes: 20_000_000, scriptMilliseconds: 20_000 } },
  );
  expect((await run('bad')).message).toContain('20000000 bytes in its calls');
});

test('G12: a value that is nested too deep for the server is refused', async () => {
  const nest = 'let v = 1; for (let i = 0; i < 500; i++) v = [v];';
  const { run } = await withScripts({
    result: `${nest} return v;`,
    event: `${nest} docket.emitEvent('deep', { v });`,
  });
  expect((await run('result')).message).toContain('nested more than 64');
  expect((await run('event')).message).toContain('nested more than 64');
});

test('G12: the server reads and writes while a script spins', async () => {
  const limits = { scriptMilliseconds: 2_000 };
  const { server, run } = await withScripts({ bad: 'for (;;) {}' }, { limits });
  let hasEnded = false;
  const spinning = run('bad').finally(() => (hasEnded = true));
  let writes = 0;
  for (; !hasEnded; writes += 1) await server.admin.create('stock', { count: writes });
  expect((await spinning).code).toBe('failed');
  expect(writes).toBeGreaterThan(10);
});

test('G12: scripts that set each other off without end are stopped, with a pool of one', async () => {
  const code = 'await docket.createDocument("stock");';
  const triggers = [{ name: 'more', on: ['create'], vetoable: true, rules: [script(code)] }];
  const { run, stock } = await withScripts({ code }, { triggers, limits: { scriptsAtOnce: 1 } });
  expect((await run('code')).message).toContain('too many scripts within each other');
  expect(await stock()).toEqual([]);
});

test('G12: no object of the server can be reached, and nothing is left for the next script', async () => {
  const { run } = await withScripts({
    look: `const ways = [docket, docket.query, docket.user, await docket.getDocument('x').then(() => ({}))];
      try { docket.fail('x'); } catch (error) { ways.push(error); }
      const roots = ways.map((way) => way.constructor.constructor('return this')());
      const names = ['process', 'require', 'fetch', 'setTimeout', 'std', 'os', 'host', 'left'];
      const found = names.filter((name) => name in globalThis);
      const imported = await import('node:fs').then(() => true, () => false);
      globalThis.left = Object.prototype.left = 1;
      return { found, imported, isOwn: roots.every((root) => root === globalThis) };`,
  });
  const nothing = { found: [], imported: false, isOwn: true };
  expect(JSON.parse(await run('look'))).toEqual(nothing);
  expect(JSON.parse(await run('look'))).toEqual(nothing);
});

test('G12: a script that tampers with its own built-ins gets an error, not the server', async () => {
  const { run } = await withScripts({
    ending: 'Object.prototype.toJSON = () => 1;',
    request: 'Object.prototype.toJSON = () => undefined; docket.log("x");',
    thrown: 'throw { get stack() { throw 1; } };',
  });
  for (const action of ['ending', 'request', 'thrown']) {
    expect((await run(action)).code).toBe('failed');
  }
});
