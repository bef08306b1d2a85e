import type { CompletionResult, CompletionSource } from '@codemirror/autocomplete';
import type { EditorView } from '@codemirror/view';
import { codeIn, type Mode } from './highlight';
import { wordsMatching, type Word } from './vocabulary';

/** A path, text or number, each of which may be unfinished. */
const TOKEN = /[\p{L}_]\w*(?:\[(?:"[^"]*"?|\*|\d+)?\]?|\.\w*)*|"(?:[^"\\]|\\.)*"?|'[^']*'?|\d+/gu;

const MAX_OFFERED = 60;

export interface Offer {
  readonly from: number;
  readonly to: number;
  readonly words: readonly Word[];
}

/** What could stand in place of the token that ends at the caret. */
export function offerAt(
  source: string,
  caret: number,
  mode: Mode,
  vocabulary: readonly Word[],
): Offer | undefined {
  const code = codeIn(source, mode).find(({ from, to }) => from <= caret && caret <= to);
  if (!code) return undefined;
  const last = [...source.slice(code.from, caret).matchAll(TOKEN)].at(-1);
  const typed = last && code.from + last.index + last[0].length === caret ? last[0] : '';
  if (/^[\d']|\]$|^".*"$/.test(typed)) return undefined;

  const isQuoted = typed.split('"').length % 2 === 0;
  const rest = (isQuoted ? /^[\w-]*"\]?/ : /^\w*/).exec(source.slice(caret, code.to))?.[0] ?? '';
  const fitting = vocabulary.filter(
    ({ text }) => typed === '' || text.startsWith('"') === typed.startsWith('"'),
  );
  const words = wordsMatching(fitting, typed).slice(0, MAX_OFFERED);
  return { from: caret - typed.length, to: caret + rest.length, words };
}

/** Outside a template's braces, a word brings its own. */
export function insertWord(view: EditorView, mode: Mode, word: Word, at?: Offer): void {
  const { from, to } = at ?? view.state.selection.main;
  const isInCode = codeIn(view.state.doc.toString(), mode).some(
    (code) => code.from <= from && to <= code.to,
  );
  const insert = isInCode ? word.text : `{{${word.text}}}`;
  const back = word.back ? word.back + (isInCode ? 0 : 2) : 0;
  view.dispatch({
    changes: { from, to, insert },
    selection: { anchor: from + insert.length - back },
    userEvent: 'input.complete',
  });
}

export function completionOf(mode: Mode, vocabulary: readonly Word[]): CompletionSource {
  return ({ state, pos, explicit }): CompletionResult | null => {
    const offer = offerAt(state.doc.toString(), pos, mode, vocabulary);
    const opensBraces = state.sliceDoc(pos - 2, pos) === '{{';
    if (!offer || (offer.from === pos && !explicit && !opensBraces)) return null;
    const options = offer.words.map((word) => ({
      label: word.label,
      detail: word.detail,
      info: word.summary,
      apply: (view: EditorView, _option: unknown, from: number, to: number) =>
        insertWord(view, mode, word, { ...offer, from, to }),
    }));
    return { from: offer.from, to: offer.to, options, filter: false };
  };
}
