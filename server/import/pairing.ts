import type { Field } from '#shared/fields/field';
import type { Json, Line, Values } from '#shared/model/document';
import { RowRefusal } from './entries';
import type { Row } from './table';

/** A line as the sheet has it. It gets the id of the stored line that it turns out to be. */
export interface Draft {
  readonly row: Row;
  readonly values: Values;
  id?: string;
}

/** What a line goes by. Two lines may well have an amount or a choice in common by chance. */
const NAMING: readonly Field['type'][] = ['text', 'longText', 'barcode', 'reference'];

/** Gives a draft without an id the first stored line that says the same. */
export function pairAlike(drafts: Draft[], unclaimed: Set<Line>, fields: readonly Field[]): void {
  // An empty cell matches whatever a default has filled in, so a second round leaves those out.
  for (const compared of [fields, fields.filter((field) => field.default === undefined)]) {
    const keyOf = (values: Values): string => JSON.stringify(compared.map((it) => values[it.name]));
    const alike = new Map<string, Line[]>();
    for (const line of [...unclaimed].reverse()) {
      const key = keyOf(line);
      const lines = alike.get(key) ?? [];
      lines.push(line);
      alike.set(key, lines);
    }
    for (const draft of drafts) {
      const line = draft.id ? undefined : alike.get(keyOf(draft.values))?.pop();
      if (line) pair(draft, line, unclaimed);
    }
  }
}

/**
 * Without ids in the sheet, what is left over on both sides is taken to be edits. A wrong pair would
 * move what the sheet does not have to another line, so a line that `holdsMore` must be in its place.
 */
export function pairEdited(
  drafts: Draft[],
  unclaimed: Set<Line>,
  fields: readonly Field[],
  { stored, holdsMore }: { stored: readonly Line[]; holdsMore(line: Line): boolean },
): void {
  const unpaired = (): Draft[] => drafts.filter(({ id }) => !id);
  for (const { name } of fields.filter(({ type }) => NAMING.includes(type))) {
    const lines = byOwnValue([...unclaimed], (line) => line[name]);
    for (const [value, draft] of byOwnValue(unpaired(), ({ values }) => values[name])) {
      const line = lines.get(value);
      if (line) pair(draft, line, unclaimed);
    }
  }

  const [rest, lines] = [unpaired(), [...unclaimed]];
  const isSameCount = drafts.length === stored.length;
  const isInPlace =
    isSameCount && drafts.every(({ id }, at) => id ?? unclaimed.has(stored[at] as Line));
  if (rest[0] && !isInPlace && lines.some(holdsMore)) {
    const message =
      'It is not clear which of the stored lines this is, if any. Start from an export, which has the id of each line.';
    throw new RowRefusal(rest[0].row, message);
  }
  for (const [index, draft] of rest.entries()) {
    const line = lines[index];
    if (line) pair(draft, line, unclaimed);
  }
}

function pair(draft: Draft, line: Line, unclaimed: Set<Line>): void {
  draft.id = line._id;
  unclaimed.delete(line);
}

/** Leaves out those whose value is empty, or is another's too. */
function byOwnValue<T>(all: readonly T[], valueOf: (each: T) => Json | undefined): Map<Json, T> {
  const [own, seen] = [new Map<Json, T>(), new Set<Json>([null])];
  for (const each of all) {
    const value = valueOf(each) ?? null;
    if (seen.has(value)) own.delete(value);
    else own.set(value, each);
    seen.add(value);
  }
  return own;
}
