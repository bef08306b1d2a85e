import { diffChars } from 'diff';
import { simpleDiffString } from 'lib0/diff';

/** Replaces `from` up to `to` of the original text. */
export interface Splice {
  from: number;
  to: number;
  insert: string;
}

/** Past these, a fine comparison would take too long, and the changed stretch counts as one. */
const MAX_EDIT_LENGTH = 500;
const MAX_COMPARED_LENGTH = 50_000;

/** The splices, in order, that turn one text into another. None splits a code point. */
export function splicesBetween(before: string, after: string): Splice[] {
  if (before === after) return [];
  const { index, remove, insert } = simpleDiffString(before, after);
  const whole = [{ from: index, to: index + remove, insert }];
  if (remove === 0 || insert === '' || remove + insert.length > MAX_COMPARED_LENGTH) return whole;

  const removed = before.slice(index, index + remove);
  const parts = diffChars(removed, insert, { maxEditLength: MAX_EDIT_LENGTH });
  if (!parts) return whole;

  const splices: Splice[] = [];
  let position = index;
  for (const part of parts) {
    const end = part.added ? position : position + part.value.length;
    if (part.added || part.removed) {
      const last = splices.at(-1);
      const splice = last?.to === position ? last : { from: position, to: position, insert: '' };
      if (splice !== last) splices.push(splice);
      splice.to = end;
      if (part.added) splice.insert += part.value;
    }
    position = end;
  }
  return splices;
}

/** Applies both people's edits to `base`, or returns undefined if they rewrote the same words. */
export function mergeText(base: string, mine: string, theirs: string): string | undefined {
  const allTheirs = splicesBetween(base, theirs);
  const mySplices = splicesBetween(base, mine).filter(
    (splice) => !allTheirs.some((other) => repeats(splice, other)),
  );
  const theirSplices = allTheirs.filter((it) => !mySplices.some((other) => repeats(it, other)));
  const theirReach = theirSplices.map((splice) => widenToWords(base, splice));
  for (const splice of mySplices) {
    const reach = widenToWords(base, splice);
    if (theirReach.some((other) => reach.from < other.to && other.from < reach.to)) return;
  }

  const splices = [...theirSplices, ...mySplices].sort((a, b) => a.from - b.from || a.to - b.to);
  let merged = '';
  let previous: Splice | undefined;
  for (const splice of splices) {
    merged += base.slice(previous?.to ?? 0, splice.from);
    if (previous && runTogether(previous, splice)) merged += '\n';
    merged += splice.insert;
    previous = splice;
  }
  return merged + base.slice(previous?.to ?? 0);
}

/** One note can arrive twice, as from a rescue file and its device, with lines added to it since. */
function repeats(splice: Splice, other: Splice): boolean {
  if (splice.from !== other.from || splice.to !== other.to) return false;
  const isNote = splice.from === splice.to;
  return (
    splice.insert === other.insert || (isNote && other.insert.startsWith(`${splice.insert}\n`))
  );
}

/** Two notes added at one place both stay, but must not read as one word. */
function runTogether(first: Splice, second: Splice): boolean {
  return first.from === second.to && /\S$/.test(first.insert) && /^\S/.test(second.insert);
}

/** "cat" made "car" by one and "bat" by the other is a clash, not "bar"; so too for amounts. */
function widenToWords(text: string, { from, to, insert }: Splice): { from: number; to: number } {
  const inWord = (character = ''): boolean => /[\p{L}\p{N}]/u.test(character);
  // What is typed straight after the last word is a new note, unless it carries on a number.
  const isNote = from === text.length && !/^\d\d$/.test(text.slice(-1) + insert.charAt(0));
  const changed = text.slice(from, to);
  const reach = { from, to };
  if (isNote) return reach;
  if (inWord(changed[0]) || inWord(insert[0])) {
    while (inWord(text[reach.from - 1])) reach.from -= 1;
  }
  if (inWord(changed.at(-1)) || inWord(insert.at(-1))) {
    while (inWord(text[reach.to])) reach.to += 1;
  }
  return reach;
}
