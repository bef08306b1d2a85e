// What a sandbox's thread runs. Node loads this file as it is, which is why it is not TypeScript.
import { receiveMessageOnPort, workerData } from 'node:worker_threads';
import { newQuickJSWASMModuleFromVariant, newVariant, Scope } from 'quickjs-emscripten-core';
import variant from '@jitl/quickjs-wasmfile-release-sync';
import { watchAsync } from './watch-async.js';

/** @import { QuickJSHandle } from 'quickjs-emscripten-core' */
/** @import { Job, Report, ThreadData } from './sandbox' */

const PAGE_BYTES = 64 * 1024;
/** The least and the most that this build of QuickJS accepts. */
const [FEWEST_PAGES, MAX_PAGES] = [256, 32_768];
const STACK_BYTES = 256 * 1024;

const { port, signal, prelude, file, bytes } = /** @type {ThreadData} */ (workerData);

let wokenAt = 0;

/** @type {(news: Omit<Report, 'milliseconds'>) => void} */
const report = (news) => port.postMessage({ ...news, milliseconds: performance.now() - wokenAt });

/** @type {<T>() => T} */
const receive = () => {
  for (;;) {
    const seen = Atomics.load(signal, 0);
    const received = receiveMessageOnPort(port);
    wokenAt = performance.now();
    if (received) return received.message;
    Atomics.wait(signal, 0, seen);
  }
};

// QuickJS's own memory limit misses most allocations. A page costs nothing until it is used.
const pages = Math.min(Math.max(Math.ceil(bytes / PAGE_BYTES), FEWEST_PAGES), MAX_PAGES);
const wasmMemory = new WebAssembly.Memory({ initial: pages, maximum: pages });
wasmMemory.grow = () => {
  report({ ending: '{"kind":"memory"}' });
  process.exit();
};
const quickjs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }));

/** @type {(scope: Scope) => string} */
const performNext = ({ manage }) => {
  const context = manage(quickjs.newContext());
  context.runtime.setMaxStackSize(STACK_BYTES);
  /** @type {(callee: QuickJSHandle, ...inputs: QuickJSHandle[]) => QuickJSHandle} */
  const call = (callee, ...inputs) =>
    manage(context.callFunction(callee, context.undefined, ...inputs).unwrap());

  const host = manage(
    context.newFunction('host', (request) => {
      report({ request: context.getString(request) });
      return context.newString(receive());
    }),
  );
  const prepare = manage(context.evalCode(prelude, 'docket', { type: 'global' }).unwrap());

  const { source, now, seed } = /** @type {Job} */ (receive());
  const numbers = [now, ...seed].map((number) => manage(context.newNumber(number)));
  const start = call(prepare, host, ...numbers);
  const compiled = manage(context.evalCode(watchAsync(source), file, { type: 'global' }).unwrap());
  const finish = call(start, compiled);
  context.runtime.executePendingJobs().unwrap();
  return context.getString(call(finish));
};

report({});
for (;;) {
  let ending;
  try {
    Scope.withScope((scope) => (ending = performNext(scope)));
    report({ ending, isReusable: true });
  } catch (error) {
    // Code that only QuickJS cannot parse ends here too.
    const { name, message, stack } = /** @type {Error} */ (error);
    ending ??= JSON.stringify({ kind: 'threw', text: `${name}: ${message}`, stack });
    report({ ending });
  }
}
