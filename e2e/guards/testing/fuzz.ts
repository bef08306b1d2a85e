import fc from 'fast-check';

/** `DOCKET_FUZZ=100` runs each property a hundred times as long. */
export function runs(usual) {
  return { seed: 7, numRuns: usual * Number(process.env.DOCKET_FUZZ ?? 1) };
}

export const FUZZ_TIMEOUT = 120_000 * Number(process.env.DOCKET_FUZZ ?? 1);

/** The bytes with a few stretches replaced, by noise or by one of the scraps. */
export function damaged(original: Uint8Array, scraps = ['']) {
  const insert = fc.oneof(
    fc.uint8Array({ maxLength: 3 }),
    fc.constantFrom(...scraps).map((it) => Buffer.from(it)),
  );
  const cut = fc.tuple(fc.noBias(fc.nat(original.length)), fc.nat(4), insert);
  return fc
    .array(cut, { minLength: 1, maxLength: 3 })
    .map((cuts) =>
      cuts.reduce(
        (bytes, [at, length, added]) =>
          Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + length)]),
        Buffer.from(original),
      ),
    );
}

/** The JSON with one of its values replaced by any other. */
export function reshaped(value) {
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom([null], [[]], '__proto__', 'constructor', -1, 1e300),
  );
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  const within = entries.map(([key, inner]) => ({
    weight: JSON.stringify(inner).length,
    arbitrary: reshaped(inner).map((it) =>
      Array.isArray(value) ? value.with(key, it) : { ...value, [key]: it },
    ),
  }));
  return fc.oneof({ weight: 10, arbitrary: odd }, ...within);
}
