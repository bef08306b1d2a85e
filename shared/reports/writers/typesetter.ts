import { create } from 'fontkit';
import { RIGHT_TO_LEFT } from '../../expressions/text';

export interface Run {
  readonly text: string;
  readonly font: string;
}

export interface Face {
  readonly name: string;
  readonly regular: Uint8Array;
  readonly bold: Uint8Array;
}

type Covers = (character: string) => boolean;

const PLAIN = /^[ -~\n\u00a0]*$/;
/** A letter with its marks, which have to come from one font. */
const CLUSTER = /\P{M}\p{M}*|\p{M}+/gu;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;
const MAX_NAMED = 12;

/** Undefined unless the bytes are one TrueType or OpenType font. */
export function coverageOf(bytes: Uint8Array): Covers | undefined {
  try {
    const font = create(bytes);
    if (font.type !== 'TTF' || font.characterSet.length === 0) return undefined;
    return (character) => font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0);
  } catch {
    return undefined;
  }
}

/** Gives each character the first font that has it, and keeps note of what none can print. */
export class Typesetter {
  readonly #faces: { name: string; regular?: Covers; bold?: Covers }[];
  readonly #missing = new Set<string>();
  #hasRightToLeft = false;

  constructor(
    readonly main: Face,
    others: readonly Face[],
  ) {
    this.#faces = [main, ...others].map(({ name, regular, bold }) => ({
      name,
      regular: coverageOf(regular),
      bold: coverageOf(bold),
    }));
  }

  set(text: string, isBold = false): Run[] {
    if (PLAIN.test(text)) return [{ text, font: this.main.name }];
    this.#hasRightToLeft ||= RIGHT_TO_LEFT.test(text);
    const runs: { text: string; font: string }[] = [];
    for (const cluster of text.normalize().match(CLUSTER) ?? []) {
      const run = this.#runOf(cluster, isBold ? 'bold' : 'regular');
      const last = runs.at(-1);
      if (last?.font === run.font) last.text += run.text;
      else runs.push(run);
    }
    return runs;
  }

  get warnings(): string[] {
    const warnings: string[] = [];
    if (this.#missing.size > 0) {
      const codes = [...this.#missing].map(codeOf).sort();
      const more = codes.length > MAX_NAMED ? ` and ${codes.length - MAX_NAMED} more` : '';
      const named = codes.slice(0, MAX_NAMED).join(', ') + more;
      warnings.push(`No font has ${named}, so \ufffd stands in for each. An admin can add a font.`);
    }
    if (this.#hasRightToLeft) {
      warnings.push('Right-to-left text may be in the wrong order in a PDF. Use Word or HTML.');
    }
    return warnings;
  }

  #runOf(cluster: string, weight: 'regular' | 'bold'): Run {
    const characters = [...cluster];
    const visible = characters.filter((it) => it !== '\n' && !INVISIBLE.test(it));
    const face = this.#faces.find((it) => visible.every((each) => it[weight]?.(each)));
    if (face) {
      const kept = characters.filter((it) => it === '\n' || face[weight]?.(it));
      return { text: kept.join(''), font: face.name };
    }
    const lacking = visible.filter((it) => !this.#faces[0]?.[weight]?.(it));
    for (const character of lacking) this.#missing.add(character);
    const marked = visible.map((it) => (lacking.includes(it) ? '\ufffd' : it));
    return { text: marked.join(''), font: this.main.name };
  }
}

function codeOf(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
  return `U+${hex.padStart(4, '0')}`;
}
