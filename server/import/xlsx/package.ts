import { SaxesParser } from 'saxes';
import { openPromise, type Entry, type ZipFile } from 'yauzl';
import type { Limits } from '#shared/model/limits';
import { Refusal } from '#shared/model/problem';

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Hears of XML elements by their names without a prefix. `text` is what a leaf holds. */
export interface Visitor {
  open?(name: string, attributes: Attributes): void;
  close?(name: string, text: string): void;
}

const MAX_PARTS = 10_000;
const DEEPEST = 64;
/** XML may spend this many characters on one. */
const LONGEST_ESCAPE = 7;

export function damaged(): Refusal {
  return new Refusal('invalid', 'The file is damaged, or not a workbook. Save it again as XLSX.');
}

export function unpacksTooLarge({ importBytes }: Limits): Refusal {
  return new Refusal('too_large', `An import may hold at most ${importBytes} bytes once unpacked.`);
}

/** The zip file that a workbook is. */
export class Package {
  /** The sizes that the zip declares are enough to go by: reading a part past its size fails. */
  static async open(path: string, limits: Limits): Promise<Package> {
    const zip = await openPromise(path, { autoClose: false }).catch((error) => {
      throw refusalOf(error);
    });
    try {
      if (zip.entryCount > MAX_PARTS) throw damaged();
      const entries = new Map<string, Entry>();
      let size = 0;
      for await (const entry of zip.eachEntry()) {
        if ((size += entry.uncompressedSize) > limits.importBytes) throw unpacksTooLarge(limits);
        entries.set(entry.fileName.toLowerCase(), entry);
      }
      return new Package(zip, entries, limits);
    } catch (error) {
      zip.close();
      throw refusalOf(error);
    }
  }

  private constructor(
    readonly zip: ZipFile,
    readonly entries: ReadonlyMap<string, Entry>,
    readonly limits: Limits,
  ) {}

  async *text(part: string): AsyncIterable<string> {
    const entry = this.entries.get(part.toLowerCase());
    if (!entry) throw damaged();
    try {
      const decoder = new TextDecoder('utf-8', { fatal: true });
      for await (const bytes of await this.zip.openReadStreamPromise(entry)) {
        yield decoder.decode(bytes, { stream: true });
      }
    } catch (error) {
      throw refusalOf(error);
    }
  }

  /** Pauses after each piece of the part, for the caller to take what the visitor has gathered. */
  async *walk(part: string, visitor: Visitor): AsyncIterable<void> {
    const { documentBytes } = this.limits;
    const parser = new SaxesParser({ position: false });
    let [text, depth, sinceTag] = ['', 0, 0];
    parser.on('error', () => {
      throw damaged();
    });
    parser.on('text', (more) => (text += more));
    parser.on('cdata', (more) => (text += more));
    parser.on('opentag', ({ name, attributes }) => {
      if ((depth += 1) > DEEPEST) throw damaged();
      [text, sinceTag] = ['', 0];
      visitor.open?.(localName(name), attributes as Attributes);
    });
    parser.on('closetag', ({ name }) => {
      visitor.close?.(localName(name), text);
      [text, depth] = ['', depth - 1];
    });
    for await (const piece of this.text(part)) {
      parser.write(piece);
      if ((sinceTag += piece.length) > piece.length + LONGEST_ESCAPE * documentBytes) {
        throw new Refusal('too_large', `A cell may hold at most ${documentBytes} bytes.`);
      }
      yield;
    }
    parser.close();
  }

  async read(part: string, visitor: Visitor): Promise<void> {
    const pieces = this.walk(part, visitor)[Symbol.asyncIterator]();
    while (!(await pieces.next()).done);
  }
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** What the system could not do is the machine's fault. All else is the file's. */
function refusalOf(error: unknown): unknown {
  const isOfSystem = error instanceof Error && 'syscall' in error;
  return error instanceof Refusal || isOfSystem ? error : damaged();
}
