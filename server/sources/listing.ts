import { hash } from 'node:crypto';
import { shallowEqual } from 'fast-equals';
import { Context } from '#shared/engine/context';
import { Run } from '#shared/engine/run';
import { MAX_NESTING } from '#shared/expressions/limits';
import type { Connector } from '#shared/model/connectors';
import { nestsWithin, type Json, type Values } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import { SYSTEM_USER } from '#shared/model/user';
import { Attempts } from '../commit/attempts';
import { hostOn } from '../commit/host';
import { View } from '../commit/view';
import type { Core } from '../core';
import { newId } from '../ids';
import { namesIn, valueUnder, type Found, type Lister } from './connectors/connector';
import { listers } from './connectors/registry';

export interface Listed extends Found {
  readonly key: string | null;
  /** From 1. */
  readonly position: number;
  /** The same for the same values, in whatever order they came. */
  readonly digest: string;
  readonly size: number;
}

export interface ListingWishes {
  readonly connector: Connector;
  readonly parameters: Values;
  readonly ignoreChanges?: readonly string[];
  readonly timezone?: string;
  readonly batchSize?: number;
}

/** A batch ends at the first of these, so that memory stays flat and a stop is heard soon. */
const BATCH = { items: 1_000, characters: 2_000_000, milliseconds: 200 };

const LONGEST_KEY = 500;

/** A connector's items with their keys, in batches. It throws if the listing is not complete. */
export async function* listingOf(core: Core, wishes: ListingWishes): AsyncIterable<Listed[]> {
  const { connector, ignoreChanges = [], batchSize = BATCH.items } = wishes;
  const context = contextFor(core, wishes);
  const { secrets } = context.run;
  const list = (await listers[connector.kind]()) as Lister<Connector['kind']>;
  const parts = list(connector, { core, secrets, render: (...it) => context.render(...it) });
  const keys = connector.kind === 'folder' ? ['path'] : namesIn(connector.key);
  const read = readerOf(keys, ignoreChanges, core.limits.documentBytes);

  let batch: Listed[] = [];
  let [position, characters, since] = [0, 0, performance.now()];
  function* flush(): Iterable<Listed[]> {
    yield batch;
    [batch, characters, since] = [[], 0, performance.now()];
  }
  try {
    for await (const part of parts) {
      for (const found of part) {
        const listed = read(found, (position += 1));
        characters += listed.size;
        if (batch.push(listed) >= batchSize || characters >= BATCH.characters) yield* flush();
      }
      if (performance.now() - since > BATCH.milliseconds) yield* flush();
    }
  } catch (error) {
    yield batch;
    throw error instanceof Refusal ? Refusal.of(secrets.conceal(error.problem)) : error;
  }
  yield batch;
}

export function placeOf({ place, position }: Listed): string {
  return place ?? `Item ${position}`;
}

function contextFor(core: Core, { parameters, timezone }: ListingWishes): Context {
  const { config, head } = core.committer;
  const origin = { id: newId(), user: SYSTEM_USER };
  const view = new View(core.database.reader, config, head.seq, new Attempts(), false);
  const context = Context.root(new Run(hostOn(view, core, origin), origin)).resuming({ timezone });
  context.place = 'A setting of the connector';
  for (const [name, value] of Object.entries(parameters)) context.variables.set(name, value);
  return context;
}

function readerOf(
  keys: readonly string[],
  ignored: readonly string[],
  maxBytes: number,
): (found: Found, position: number) => Listed {
  const noKey = `It has no key: ${keys.join(' or ')} is empty, or is not a short text or a number.`;
  const tooLarge = `An item may hold at most ${maxBytes} bytes, nested ${MAX_NESTING} deep.`;
  const textOf = spellerOf(ignored);
  return ({ item, place, fault, isTotals }, position) => {
    const key = keyOf(item, keys);
    const text = nestsWithin(MAX_NESTING, item) ? textOf(item) : undefined;
    if (text === undefined || text.length > maxBytes) {
      return { key, item: {}, place, fault: tooLarge, position, digest: '', size: 0 };
    }
    const [digest, size] = [hash('sha1', text, 'base64url'), text.length];
    const cause = fault ?? (key ? undefined : noKey);
    return { key, item, place, fault: cause, isTotals, position, digest, size };
  };
}

function keyOf(item: Values, names: readonly string[]): string | null {
  const parts = names.map((name) => valueUnder(item, name));
  if (parts.some((part) => part === undefined || part === '' || typeof part === 'object')) {
    return null;
  }
  const key = parts.length === 1 ? String(parts[0]) : JSON.stringify(parts.map(String));
  // No database could tell such keys apart.
  return key.length > LONGEST_KEY || key.includes('\0') || !key.isWellFormed() ? null : key;
}

/** Spells the values of an item in the order of their names, which most items share with the last. */
function spellerOf(ignored: readonly string[]): (item: Values) => string {
  let shape = { given: [] as string[], names: [] as string[], mark: '' };
  return (item) => {
    const given = Object.keys(item);
    if (!shape.mark || !shallowEqual(given, shape.given)) {
      const names = given.filter((name) => !ignored.includes(name)).sort();
      shape = { given, names, mark: hash('sha1', JSON.stringify(names), 'base64url') };
    }
    return JSON.stringify([shape.mark, shape.names.map((name) => ordered(item[name]))]);
  };
}

function ordered(value: Json | undefined): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(ordered);
  const names = Object.keys(value).sort();
  return { names, values: names.map((name) => ordered(value[name])) };
}
