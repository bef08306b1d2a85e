import type { Readable } from 'node:stream';
import type { Refusal } from '#shared/model/problem';

/** Passes a body on, and throws the refusal once it is longer than `bytes` (G12). */
export async function* atMost(
  bytes: number,
  body: Readable,
  refusal: Refusal,
): AsyncIterable<Buffer> {
  let size = 0;
  // The request must outlive a refusal, or the refusal could not be sent.
  for await (const chunk of body.iterator({ destroyOnReturn: false })) {
    if ((size += chunk.length) > bytes) throw refusal;
    yield chunk;
  }
}
