import { hash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { execute } from '#shared/engine/execute';
import { parseValue } from '#shared/fields/parse';
import type { SampleRow } from '#shared/model/import';
import { problemFor, Refusal } from '#shared/model/problem';
import { userNamed } from '../auth/users';
import { MustLeaveLock } from '../commit/attempts';
import { hostOn } from '../commit/host';
import { identified } from '../commit/identities';
import type { Core } from '../core';
import { newId } from '../ids';
import { readPlain, textOf } from './cells';
import type { Column, Layout } from './columns';
import { orderFor } from './commands';
import { headingsOf, indexFor, TURN_MILLISECONDS, type Importer } from './documents';
import type { Entry } from './entries';
import { Finder, glance, namingFields } from './finder';
import { ID } from './headings';
import { tallyOf, type Destination, type Result } from './import';
import type { Row } from './table';

const LONGEST_SAMPLE = 200;

/** Runs each entry through the engine against the documents as they are, and writes nothing. */
export function toPreview(importer: Importer): Destination {
  return {
    headings: headingsOf(importer.type),
    async open(layout) {
      await indexFor(importer.core, layout);
      const leansOnEarlier = earlierRows(importer, layout);
      return async (entries) => {
        await nextTurn();
        const deadline = performance.now() + TURN_MILLISECONDS;
        const results: Result[] = [];
        for (const entry of entries) {
          const result = await tryEntry(importer, layout, entry);
          const isUnknowable = leansOnEarlier(entry) && !entry.fault && typeof result !== 'string';
          results.push(isUnknowable ? 'created' : result);
          if (performance.now() > deadline) break;
        }
        return tallyOf(results);
      };
    },
  };
}

async function tryEntry(importer: Importer, layout: Layout, entry: Entry): Promise<Result> {
  const { core, username, type } = importer;
  const finder = Finder.of(glance(core), username);
  const fresh = identified(core, { kind: 'create', type: type.name });
  const order = await orderFor(entry, { layout, limits: core.limits, finder }, fresh);
  if ('row' in order) return order;
  const { command } = order;
  const expected = command.kind === 'create' ? 'created' : 'updated';
  try {
    const { user, view } = finder;
    const { problem, writes } = await execute(command, { user }, hostOn(view, core, command));
    if (problem) return order.refusalOf(problemFor(user, problem));
    return writes.some(({ id }) => id === command.document) ? expected : 'unchanged';
  } catch (error) {
    if (error instanceof MustLeaveLock) return expected;
    throw error;
  }
}

/** Tells whether an entry refers to one above it, which a preview has not really made. */
function earlierRows({ type }: Importer, { columns }: Layout): (entry: Entry) => boolean {
  const pointers = columns.filter(
    ({ field }) => field.type === 'reference' && field.to === type.name,
  );
  if (pointers.length === 0) return () => false;
  const naming = [ID, ...namingFields(type).map(({ path }) => path)];
  const names = columns.filter(({ field }) => naming.includes(field.path));
  const seen = new Set<string>();
  const textsIn = (some: Column[], { rows }: Entry): string[] =>
    rows
      .flatMap((row) => some.map((column) => textOf(column, row)).filter(Boolean))
      .map((text) => hash('sha1', text, 'binary'));
  return (entry) => {
    const leans = textsIn(pointers, entry).some((text) => seen.has(text));
    for (const text of textsIn(names, entry)) seen.add(text);
    return leans;
  };
}

export function sampleOf({ committer, limits }: Core, layout: Layout, row: Row): SampleRow {
  const parsing = { timezone: committer.config.app.timezone, limits, newLineId: newId };
  const read = (column: Column): string => {
    const { field } = column;
    if (field.type === 'reference' || field.kind === 'object') return textOf(column, row);
    const value = String(parseValue(field, readPlain(column, row), parsing) ?? '');
    if (field.type === 'user') return userNamed(committer.config, value)?.displayName ?? value;
    if (field.type !== 'choice') return value;
    return field.options.find(({ name }) => name === value)?.label ?? value;
  };
  const cells = layout.header.cells.map((_heading, index) => {
    const column = layout.columns.find((it) => it.index === index);
    try {
      if (column) return { text: read(column).slice(0, LONGEST_SAMPLE), isRead: true };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    return { text: (row.cells[index] ?? '').slice(0, LONGEST_SAMPLE), isRead: false };
  });
  return { number: row.number, cells };
}
