import { Refusal } from '#shared/model/problem';

// Docket's block in someone else's procedure. Taking it out leaves the text that was there before.

const openingOf = (id: string): string => `/* docket:begin ${id} */`;
const closingOf = (id: string): string => `/* docket:end ${id} */`;

/** A comment, a quoted text or name, a word, or any other character. */
const TOKENS = {
  postgres:
    /(?<comment>--.*|\/\*(?:\/\*[^]*?\*\/|[^])*?\*\/)|[Ee]'(?:\\[^]|[^'\\])*'|'[^']*'|"[^"]*"|(\$\w*\$)[^]*?\2|[\w$]+|\S/g,
  mysql:
    /(?<comment>--\s.*|#.*|\/\*[^]*?\*\/)|'(?:\\[^]|[^'\\])*'|"(?:\\[^]|[^"\\])*"|`[^`]*`|[\w$.@]+|\S/g,
};

/** These open a compound statement, in which the block would run only sometimes. */
const BRANCHES = new Set(['THEN', 'LOOP', 'DO', 'REPEAT']);
const NAMED_ENDS = new Set(['IF', 'LOOP', 'WHILE', 'REPEAT', 'FOR']);

interface Token {
  readonly word: string;
  readonly end: number;
}

function noPlace(): Refusal {
  const message =
    'The body of the procedure, and of any handler in it, must be a BEGIN … END block.';
  return new Refusal('invalid', message);
}

/** Puts the block before the first statement, so that no early return can skip it. */
export function withBlock(
  kind: keyof typeof TOKENS,
  source: string,
  id: string,
  block: string,
): string {
  const tokens = [...source.matchAll(TOKENS[kind])]
    .filter(({ groups }) => !groups?.comment)
    .map(({ 0: text, index }) => ({ word: text.toUpperCase(), end: index + text.length }));
  const begin = tokens.findIndex(({ word }) => word === 'BEGIN');
  const place = tokens[kind === 'mysql' ? lastOfDeclarations(tokens, begin) : begin]?.end;
  if (place === undefined) throw noPlace();
  const fenced = `\n${openingOf(id)}\n${block}\n${closingOf(id)}`;
  return source.slice(0, place) + fenced + source.slice(place);
}

/** MySQL declares after BEGIN, and a handler's declaration may hold whole blocks. */
function lastOfDeclarations(tokens: readonly Token[], begin: number): number {
  if (begin < 0 || tokens.slice(0, begin).some(({ word }) => BRANCHES.has(word))) throw noPlace();
  let last = begin;
  let depth = 0;
  for (let at = begin + 1; tokens[last + 1]?.word === 'DECLARE'; at += 1) {
    const [before, word, after = ''] = [-1, 0, 1].map((step) => tokens[at + step]?.word);
    if (word === undefined || (depth === 0 && BRANCHES.has(word))) throw noPlace();
    if (word === 'BEGIN' || (word === 'CASE' && before !== 'END')) depth += 1;
    if (word === 'END' && !NAMED_ENDS.has(after)) depth -= 1;
    if (word === ';' && depth === 0) last = at;
  }
  return last;
}

function spanOf(source: string, id: string): [number, number] | undefined {
  const [from, closing] = [source.indexOf(openingOf(id)), source.indexOf(closingOf(id))];
  if (from < 0 && closing < 0) return undefined;
  if (from >= 0 && closing > from) return [from, closing + closingOf(id).length];
  const message = `One of the two comments around the block ${id} is gone from the procedure. Take the rest of the block out by hand.`;
  throw new Refusal('invalid', message);
}

export function blockIn(source: string, id: string): string {
  const span = spanOf(source, id);
  return span ? source.slice(...span) : '';
}

export function withoutBlock(source: string, id: string): string {
  const span = spanOf(source, id);
  if (!span) return source;
  return source.slice(0, span[0]).replace(/\r?\n$/, '') + source.slice(span[1]);
}
