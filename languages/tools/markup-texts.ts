import type { AST } from 'svelte/compiler';
import { FOR_MACHINES, FOR_PEOPLE } from './script-texts.ts';
import { hasWords, readsAsProse, wordingOf, type Piece, type Span, type Text } from './text.ts';

type Child = AST.Fragment['nodes'][number];

const INLINE = new Set(['a', 'b', 'code', 'em', 'kbd', 'strong', 'time']);

function isInline(node: Child): boolean {
  if (node.type === 'RegularElement') return INLINE.has(node.name);
  return node.type === 'Text' || node.type === 'ExpressionTag';
}

function pieceOf(node: Child): Piece {
  if (node.type === 'Text') return node.data.replace(/[ \t\r\n]+/g, ' ');
  if (node.type === 'ExpressionTag') return node.expression as unknown as Span;
  return { start: node.start, end: node.end, isElement: true };
}

function isWorded(node: Child): boolean {
  return node.type === 'Text' && hasWords(node.data);
}

function sentenceOf(source: string, run: readonly Child[]): Text {
  const from = run[0]?.start ?? 0;
  const written = source.slice(from, run.at(-1)?.end);
  const { forms, values } = wordingOf(source, run.map(pieceOf));
  return {
    place: 'markup',
    start: from + written.length - written.trimStart().length,
    end: from + written.trimEnd().length,
    forms: forms.map((form) => form.trim()),
    values,
  };
}

/** Words, with the values and the inline elements among them, are one text. */
export function fragmentTexts(source: string, { nodes }: AST.Fragment): Text[] {
  const runs: Child[][] = [[]];
  for (const node of nodes) {
    if (isInline(node)) runs.at(-1)?.push(node);
    else runs.push([]);
  }
  return runs.filter((run) => run.some(isWorded)).map((run) => sentenceOf(source, run));
}

export function attributeTexts(source: string, { name, value, start, end }: AST.Attribute): Text[] {
  if (!Array.isArray(value) || !value.some(isWorded) || FOR_MACHINES.test(name)) return [];
  const wording = wordingOf(source, value.map(pieceOf));
  if (!FOR_PEOPLE.test(name) && !wording.forms.some(readsAsProse)) return [];
  return [{ place: 'markup', start: start + `${name}=`.length, end, ...wording }];
}
