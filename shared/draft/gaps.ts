import * as z from 'zod';
import { isRecord, type Json } from '../model/document';
import { SPARE } from '../model/pipeline';
import { unwrapped } from '../model/settings';
import type { Path } from '../publish/checker';
import { ruleTypes } from '../rules/registry';
import type { JsonObject } from './cells';
import { objectsAt, textAt } from './read';

/** A gap gets the first of these that its setting takes. */
const STAND_INS: readonly Json[] = ['', {}, [], 'unnamed'];

/**
 * Gives each needed setting that a rule lacks a stand-in, so that its other settings and the rules
 * inside it can be checked. Returns the paths of those that it has filled.
 */
export function fillGaps(value: Json, path: Path = []): Path[] {
  if (value === null || typeof value !== 'object') return [];
  if (path[0] === 'pipelines' && path[2] === SPARE) return [];
  const isListed = typeof path.at(-1) === 'number';
  const schema = isListed ? ruleTypes.get(textAt(value, 'rule'))?.schema : undefined;
  const own = schema && isRecord(value) ? fill(value, schema, path) : [];
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return [...own, ...entries.flatMap(([key, it]) => fillGaps(it, [...path, key]))];
}

function fill(holder: JsonObject, { shape }: z.ZodObject, path: Path): Path[] {
  return Object.entries<z.ZodType>(shape).flatMap(([key, setting]) => {
    const list = unwrapped(setting);
    if (holder[key] === undefined && !setting.safeParse(undefined).success) {
      const standIn = STAND_INS.find((it) => setting.safeParse(it).success);
      if (standIn === undefined) return [];
      holder[key] = standIn;
      return [[...path, key]];
    }
    if (!(list instanceof z.ZodArray && list.element instanceof z.ZodObject)) return [];
    const { element } = list;
    return objectsAt(holder, key).flatMap((it, index) => fill(it, element, [...path, key, index]));
  });
}
