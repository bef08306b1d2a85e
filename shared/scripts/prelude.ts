/**
 * Runs inside the sandbox, before a script. It sets up the globals over `host`, which takes and
 * gives text and returns only once the engine has answered: so calls are served one at a time,
 * and none outlasts the script. What it returns starts the script, and then tells how it ended.
 */
export const PRELUDE = `(function (host, now, a, b, c, d) {
  'use strict';
  const { parse, stringify: toText } = JSON;
  const stringify = (value, check) => toText(value, check) ?? 'null';
  const refusals = new WeakMap();
  let facts = {};

  // JSON would make null of these, and so empty a field.
  function defined(key, value) {
    const given = this[key];
    if ((typeof given !== 'number' && !(given instanceof Date)) || isFinite(given)) return value;
    throw new RangeError(given + ' is not a value that can be stored or sent.');
  }

  function ask(name, inputs, revive) {
    const request = stringify({ name, inputs }, defined);
    const { value, refusal, code, message } = parse(host(request), revive);
    if (refusal === undefined) return value;
    const error = Object.assign(new Error(message), { code });
    refusals.set(error, refusal);
    throw error;
  }

  function call(name, inputs) {
    if (name !== 'getDocument' && name !== 'query') facts = {};
    return ask(name, inputs);
  }

  // A failure that nobody looks at must not pass for success, and QuickJS reports none. So each
  // promise is watched from its making. Whatever awaits one or chains on it asks for its constructor.
  const RealPromise = Promise;
  const { then } = Promise.prototype;
  const heeded = new WeakSet();
  const unheeded = new Map();

  function watched(promise) {
    then.call(promise, undefined, (error) => void (heeded.has(promise) || unheeded.set(promise, error)));
    heeded.delete(promise);
    return promise;
  }

  Object.defineProperty(Promise.prototype, 'constructor', {
    get() {
      heeded.add(this);
      unheeded.delete(this);
      return RealPromise;
    },
  });
  const generators = Object.getPrototypeOf(async function* () {}).prototype;
  for (const [owner, name] of [
    [Promise.prototype, 'then'], [generators, 'next'], [generators, 'return'], [generators, 'throw'],
  ]) {
    const method = owner[name];
    owner[name] = function (...inputs) {
      return watched(method.apply(this, inputs));
    };
  }
  // Promise.all and its like make their promises through this too.
  const Watched = (globalThis.Promise = new Proxy(Promise, {
    construct: (Real, given, target) =>
      target === Watched ? watched(new Real(...given)) : Reflect.construct(Real, given, target),
  }));
  // It would otherwise take each promise for a foreign one, and wrap it in another.
  const { resolve } = Promise;
  Promise.resolve = function (value) {
    return this === Watched && value instanceof Watched ? value : resolve.call(this, value);
  };
  // The sandbox makes each async function of a script call this.
  Object.defineProperty(globalThis, '__watched', { value: watched });

  const textOf = (it) =>
    typeof it === 'object' && !(it instanceof Error) ? stringify(it) : String(it);
  const log = (...things) => void ask('log', [things.map(textOf).join(' ')]);
  const docket = { log };

  for (const name of ['document', 'user', 'parameters', 'variables', 'event', 'item', 'change']) {
    const get = () => (facts[name] ??= ask(name, [], (_key, value) => Object.freeze(value)));
    Object.defineProperty(docket, name, { get });
  }
  for (const name of ['setField', 'setVariable', 'emitEvent', 'secret', 'fail']) {
    docket[name] = (...inputs) => call(name, inputs);
  }
  for (const name of [
    'getDocument', 'query', 'createDocument', 'updateDocument', 'deleteDocument', 'restCall',
  ]) {
    docket[name] = (...inputs) => new Promise((resolve) => resolve(call(name, inputs)));
  }
  const console = { log, info: log, warn: log, error: log };
  Object.assign(globalThis, { docket, bizzStream: docket, console });

  Date.now = () => now;
  globalThis.Date = new Proxy(Date, {
    apply: (Real) => new Real(now).toString(),
    construct: (Real, given, target) => Reflect.construct(Real, given.length ? given : [now], target),
  });

  // The generator known as sfc32, whose state is a, b, c and d.
  Math.random = () => {
    const sum = (a + b + d++) | 0;
    [a, b, c] = [b ^ (b >>> 9), (c + (c << 3)) | 0, (((c << 21) | (c >>> 11)) + sum) | 0];
    return (sum >>> 0) / 2 ** 32;
  };

  function threw(error) {
    const stack = String(error?.stack ?? '');
    return stringify({ kind: 'threw', text: textOf(error), stack, refusal: refusals.get(error) });
  }

  return (source) => {
    let ending;
    let hasThrown = false;
    (async () => {
      try {
        ending = stringify({ kind: 'returned', value: await source() });
      } catch (error) {
        ending = threw(error);
        hasThrown = true;
      }
    })();
    return () => {
      const [failure] = unheeded.values();
      return !hasThrown && unheeded.size > 0 ? threw(failure) : (ending ?? '{"kind":"stuck"}');
    };
  };
})`;
