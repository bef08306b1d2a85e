import * as decoding from 'lib0/decoding';
import * as encoding from 'lib0/encoding';
import * as Y from 'yjs';

/**
 * What one client id, and so one field or column, contributes to a Yjs update. An update lists
 * each client's structs and then each client's deleted ranges, so it can be put together from any
 * choice of segments without decoding them. Either part is empty where the client has none.
 */
export interface Segment {
  readonly client: number;
  readonly structs: Uint8Array;
  readonly deletions: Uint8Array;
}

const NOTHING = new Uint8Array();

/** A point in a doc's life, and what has been deleted since. */
interface Span {
  readonly beforeState: ReadonlyMap<number, number>;
  readonly deleteSet: Y.Transaction['deleteSet'];
}

/** The segments of one transaction's update or, with none given, of the doc's whole state. */
export function segmentsOf({ store }: Y.Doc, span?: Span): Segment[] {
  const deleteSet = span?.deleteSet ?? Y.createDeleteSetFromStructStore(store);
  const encoder = new Y.UpdateEncoderV1();
  const position = (): number => encoding.length(encoder.restEncoder);

  const places = [...store.clients].map(([client, structs]) => {
    const start = position();
    const clock = span?.beforeState.get(client) ?? 0;
    if (clock < Y.getState(store, client)) writeStructs(encoder, client, structs, clock);
    const middle = position();
    const ranges = deleteSet.clients.get(client);
    if (ranges) writeRanges(encoder.restEncoder, client, ranges);
    return { client, start, middle, end: position() };
  });
  const bytes = encoder.toUint8Array();
  return places.map(({ client, start, middle, end }) => ({
    client,
    structs: bytes.subarray(start, middle),
    deletions: bytes.subarray(middle, end),
  }));
}

/** The segments of values that are the first under their client ids, and so need no doc. */
export function firstSegments(items: readonly Y.Item[]): Segment[] {
  if (items.length === 0) return [];
  const encoder = new Y.UpdateEncoderV1();
  const ends = items.map((item) => {
    writeStructs(encoder, item.id.client, [item], 0);
    return encoding.length(encoder.restEncoder);
  });
  const bytes = encoder.toUint8Array();
  return items.map(({ id: { client } }, index) => {
    return { client, structs: bytes.subarray(ends[index - 1], ends[index]), deletions: NOTHING };
  });
}

function writeStructs(
  encoder: Y.UpdateEncoderV1,
  client: number,
  all: (Y.Item | Y.GC)[],
  clock: number,
): void {
  const structs = all.slice(Y.findIndexSS(all, clock));
  encoding.writeVarUint(encoder.restEncoder, structs.length);
  encoder.writeClient(client);
  encoding.writeVarUint(encoder.restEncoder, clock);
  for (const struct of structs) struct.write(encoder, Math.max(0, clock - struct.id.clock));
}

function writeRanges(
  encoder: encoding.Encoder,
  client: number,
  ranges: readonly { clock: number; len: number }[],
): void {
  encoding.writeVarUint(encoder, client);
  encoding.writeVarUint(encoder, ranges.length);
  for (const { clock, len } of ranges) {
    encoding.writeVarUint(encoder, clock);
    encoding.writeVarUint(encoder, len);
  }
}

/** An ordinary Yjs update, byte for byte as Yjs itself would encode it. */
export function updateOf(segments: readonly Segment[]): Uint8Array {
  const sorted = segments.toSorted((a, b) => b.client - a.client);
  const encoder = encoding.createEncoder();
  for (const part of ['structs', 'deletions'] as const) {
    const present = sorted.filter((segment) => segment[part].length > 0);
    encoding.writeVarUint(encoder, present.length);
    for (const segment of present) encoding.writeUint8Array(encoder, segment[part]);
  }
  return encoding.toUint8Array(encoder);
}

/** A client id and two lengths. */
const MAX_FRAMING_BYTES = 15;

/** The form in which the server keeps a state or an update. */
export function pack(segments: readonly Segment[]): Uint8Array {
  const encoder = encoding.createEncoder();
  // Room for all of it at once: growing step by step took longer than the writing.
  const size = segments.reduce((sum, it) => sum + it.structs.length + it.deletions.length, 0);
  encoder.cbuf = new Uint8Array(size + segments.length * MAX_FRAMING_BYTES);
  for (const { client, structs, deletions } of segments) {
    encoding.writeVarUint(encoder, client);
    encoding.writeVarUint8Array(encoder, structs);
    encoding.writeVarUint8Array(encoder, deletions);
  }
  return encoder.cbuf.subarray(0, encoder.cpos);
}

export function unpack(packed: Uint8Array): Segment[] {
  const decoder = decoding.createDecoder(packed);
  const segments: Segment[] = [];
  while (decoding.hasContent(decoder)) {
    segments.push({
      client: decoding.readVarUint(decoder),
      structs: decoding.readVarUint8Array(decoder),
      deletions: decoding.readVarUint8Array(decoder),
    });
  }
  return segments;
}
