import type { Secrets } from '#shared/engine/secrets';
import type { Connector, ConnectorOf } from '#shared/model/connectors';
import type { Json, Values } from '#shared/model/document';
import type { Render } from '#shared/model/request-template';
import type { Core } from '../../core';

/** One item, as a connector found it. */
export interface Found {
  readonly item: Values;
  /** Names it in a message, such as `Row 12`. If left out, its position does. */
  readonly place?: string;
  /** Why it is not to go to the pipelines. */
  readonly fault?: string;
  /** It sums up the others, so it cannot be an item that has lost its key. */
  readonly isTotals?: boolean;
}

export interface Surroundings {
  readonly core: Core;
  /** Fills in a template of the connector's. */
  readonly render: Render;
  /** Those that have been rendered so far. */
  readonly secrets: Secrets;
}

/**
 * Lists every item, in parts of any size. It must throw a `Refusal` unless it has come to the true
 * end, because what it leaves out is deleted.
 */
export type Lister<Kind extends Connector['kind']> = (
  settings: ConnectorOf<Kind>,
  around: Surroundings,
) => AsyncIterable<readonly Found[]>;

/** The names in a setting that has commas between them. */
export function namesIn(setting = ''): string[] {
  return setting
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
}

/** Follows a path such as `data.rows`. A name that has a dot in it is found too. */
export function valueUnder(value: Json | undefined, path: string): Json | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const holder = value as Values;
  if (Object.hasOwn(holder, path)) return holder[path];
  const dot = path.indexOf('.');
  if (dot < 0) return undefined;
  return valueUnder(valueUnder(holder, path.slice(0, dot)), path.slice(dot + 1));
}
