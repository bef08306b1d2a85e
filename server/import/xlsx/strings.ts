import { Refusal } from '#shared/model/problem';
import { openScratch } from '../../store/scratch';
import { damaged, type Package, type Visitor } from './package';

/** Gathers a text from its runs, without the pronunciation that Japanese sheets add. */
export class RichText implements Visitor {
  #text = '';
  #isPhonetic = false;

  constructor(readonly maxBytes: number) {}

  open(name: string): void {
    if (name === 'rPh') this.#isPhonetic = true;
  }

  close(name: string, text: string): void {
    if (name === 'rPh') this.#isPhonetic = false;
    if (name !== 't' || this.#isPhonetic) return;
    this.#text += unescaped(text);
    if (this.#text.length > this.maxBytes) {
      throw new Refusal('too_large', `A cell may hold at most ${this.maxBytes} bytes.`);
    }
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return text;
  }
}

/** A character that XML cannot hold is written as `_x000D_`. */
export function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
}

/** The texts that cells refer to by number. They may be most of a file, so they go to disk. */
export class SharedStrings {
  readonly #scratch = openScratch('CREATE TABLE strings (number INTEGER PRIMARY KEY, text TEXT)');
  readonly #find = this.#scratch.prepare('SELECT text FROM strings WHERE number = ?').pluck();

  async load(zip: Package, part: string): Promise<void> {
    const add = this.#scratch.prepare('INSERT INTO strings VALUES (?, ?)');
    const rich = new RichText(zip.limits.documentBytes);
    let count = 0;
    await zip.read(part, {
      open: (name) => rich.open(name),
      close(name, text) {
        if (name === 'si') add.run(count++, rich.take());
        else rich.close(name, text);
      },
    });
  }

  at(number: number): string {
    const text = this.#find.get(number);
    if (typeof text !== 'string') throw damaged();
    return text;
  }

  close(): void {
    this.#scratch.close();
  }
}
