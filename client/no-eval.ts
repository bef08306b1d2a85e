// zod would otherwise try `eval`, which the page's policy forbids. It reads this when it loads, so
// the first screens need not import it.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
