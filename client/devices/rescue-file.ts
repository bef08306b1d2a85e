import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { unsentWork, type UnsentWork } from '#shared/model/rescue';

const WORK = 'work.json';
const FOLDER = 'files/';

type Bytes = Uint8Array<ArrayBuffer>;

export interface Rescue {
  readonly work: UnsentWork;
  /** By hash. */
  readonly files: ReadonlyMap<string, Bytes>;
}

/** A plain zip, so that the work can be read with no Docket at hand. Photos do not compress. */
export function packRescue({ work, files }: Rescue): Bytes {
  const entries = Object.fromEntries([...files].map(([hash, bytes]) => [FOLDER + hash, bytes]));
  const text = strToU8(JSON.stringify(work, null, 2));
  return zipSync({ [WORK]: text, ...entries }, { level: 0 }) as Bytes;
}

export function unpackRescue(bytes: Uint8Array): Rescue {
  try {
    // Only what is stored as it is, so that nothing can unpack to more than the file's size.
    const entries = unzipSync(bytes, { filter: ({ compression }) => compression === 0 });
    const work = unsentWork.parse(JSON.parse(strFromU8(entries[WORK] ?? new Uint8Array())));
    const files = Object.entries(entries)
      .filter(([name]) => /^files\/[0-9a-f]{64}$/.test(name))
      .map(([name, content]) => [name.slice(FOLDER.length), content as Bytes] as const);
    return { work, files: new Map(files) };
  } catch (cause) {
    const message = 'This is not a whole rescue file. Use the file just as the device saved it.';
    throw new Error(message, { cause });
  }
}
