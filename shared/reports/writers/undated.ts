import { strFromU8, strToU8, unzipSync, zipSync, type Zippable } from 'fflate';

const PROPERTIES = 'docProps/core.xml';
/** In the machine's own time zone, which is how a ZIP file counts. */
const ANY_TIME = '2000-01-01T00:00:00';

/** Office files are stamped with the time of writing, so that no two would be the same. */
export async function undated(
  file: Blob,
  at: string,
  mediaFor = (written: Uint8Array): Uint8Array => written,
): Promise<Uint8Array<ArrayBuffer>> {
  const entries = unzipSync(new Uint8Array(await file.arrayBuffer()));
  const packed: Zippable = {};
  for (const name of Object.keys(entries).sort()) {
    let bytes = entries[name] as Uint8Array;
    if (name === PROPERTIES) bytes = strToU8(strFromU8(bytes).replace(/(?<=W3CDTF">)[^<]+/g, at));
    // Pictures are packed already.
    packed[name] = name.includes('/media/') ? [mediaFor(bytes), { level: 0 }] : bytes;
  }
  return zipSync(packed, { mtime: ANY_TIME }) as Uint8Array<ArrayBuffer>;
}
