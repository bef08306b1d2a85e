/**
 * Runs inside the sandbox, before a script. It sets up the globals over `host`, which takes and
 * gives text and returns only once the engine has answered: so calls are served one at a time,
 * and none outlasts the script. What it returns starts the script, and then tells how it ended.
 */
export const PRELUDE = `(function (host, now, a, b, c, d) {
  'use strict';
  const { parse, stringify: toText } = JSON;
  const stringify = (value) => toText(value) ?? 'null';
  const refusals = new WeakMap();
  const unheeded = new Set();
  let facts = {};

  function ask(name, inputs, revive) {
    const { value, refusal, code, message } = parse(host(stringify({ name, inputs })), revive);
    if (refusal === undefined) return value;
    const error = Object.assign(new Error(message), { code });
    refusals.set(error, refusal);
    throw error;
  }

  function call(name, inputs) {
    if (name !== 'getDocument' && name !== 'query') facts = {};
    return ask(name, inputs);
  }

  // A failure that nobody looks at would otherwise pass for success.
  function promised(name, inputs) {
    try {
      return Promise.resolve(call(name, inputs));
    } catch (error) {
      const failure = Promise.reject(error);
      const heeded = (method) => (...handlers) => {
        unheeded.delete(error);
        return failure[method](...handlers);
      };
      unheeded.add(error);
      return { then: heeded('then'), catch: heeded('catch'), finally: heeded('finally') };
    }
  }

  // QuickJS reports no rejection that goes unhandled. These methods are where most come from, and
  // whatever awaits a promise or chains on it first asks for its constructor.
  const { then } = Promise.prototype;
  const AsyncFunction = (async () => {}).constructor;
  const watched = (callback) => function (...inputs) {
    const promise = Reflect.apply(callback, this, inputs);
    let isHeeded = false;
    let failure;
    then.call(promise, undefined, (error) => isHeeded || unheeded.add((failure = error)));
    const get = () => {
      isHeeded = true;
      unheeded.delete(failure);
      return Promise;
    };
    return Object.defineProperty(promise, 'constructor', { get });
  };
  for (const [{ prototype }, name] of [
    [Array, 'forEach'], [Array, 'map'], [Map, 'forEach'], [Set, 'forEach'],
  ]) {
    const method = prototype[name];
    prototype[name] = function (callback, self) {
      return method.call(this, callback instanceof AsyncFunction ? watched(callback) : callback, self);
    };
  }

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
    docket[name] = (...inputs) => promised(name, inputs);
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
    let hasReturned = false;
    (async () => {
      try {
        ending = stringify({ kind: 'returned', value: await source() });
        hasReturned = true;
      } catch (error) {
        ending = threw(error);
      }
    })();
    return () => {
      const [failure] = unheeded;
      return hasReturned && unheeded.size > 0 ? threw(failure) : (ending ?? '{"kind":"stuck"}');
    };
  };
})`;
