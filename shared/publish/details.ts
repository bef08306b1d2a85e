import { deepEqual } from 'fast-equals';
import { LATER, levelAt, type Level } from '../access/matrix';
import type { JsonObject } from '../draft/cells';
import { axesOf, matrixIn } from '../draft/permissions';
import { nameIn, objectsAt, textAt } from '../draft/read';
import { own } from '../expressions/values';
import { CONNECTOR_TYPES } from '../model/connectors';
import { isRecord, type Json } from '../model/document';
import { CRAWL_EVENTS } from '../model/job';
import { inWords, ruleLabel, settingLabel } from './wording';

/** A longer value is said to have changed, and is not quoted. */
const LONGEST_QUOTED = 240;

const LEVEL_WORDS: Record<Level, string> = {
  hidden: 'no longer sees',
  view: 'may only view',
  edit: 'may edit',
  always: 'always sees',
};

/** The items of one list that another lacks, counting those that occur twice. */
function without<Item>(items: readonly Item[], others: readonly Item[]): Item[] {
  const left = [...others];
  return items.filter((item) => {
    const index = left.findIndex((other) => deepEqual(other, item));
    return index < 0 || left.splice(index, 1).length === 0;
  });
}

export function settingDetail(list: string, key: string, old?: Json, value?: Json): string {
  const label = settingLabel(list, key);
  if (Array.isArray(old) && Array.isArray(value)) {
    const [gained, lost] = [without(value, old), without(old, value)].map(inWords);
    const parts = [gained && `added ${gained}`, lost && `removed ${lost}`].filter(Boolean);
    return `${label}: ${parts.join('; ') || 'in another order'}`;
  }
  const [was, is] = [inWords(old), inWords(value)];
  if (key === 'code' || `${was}${is}`.length > LONGEST_QUOTED) return `${label}: changed`;
  return `${label}: ${is || 'none'}${was && ` (was ${was})`}`;
}

/** Documents hold an option's name, so one that only reads otherwise is no loss to them. */
export function optionDetails(old: readonly Json[], options: readonly Json[]): string[] {
  const [before, after] = [labelsByName(old), labelsByName(options)];
  const reworded = [...before].flatMap(([name, was]) => {
    const is = after.get(name) ?? was;
    return is === was ? [] : `The option ${was} now reads ${is}`;
  });
  const [was, is] = [
    [...before].map(([name, label]) => after.get(name) ?? label),
    [...after.values()],
  ];
  if (deepEqual(was, is)) return reworded;
  const isAnyLost = [...before.keys()].some((name) => !after.has(name));
  const kept = isAnyLost ? ['Documents that have a removed option keep it, under its name'] : [];
  return [...reworded, settingDetail('fields', 'options', was, is), ...kept];
}

function labelsByName(options: readonly Json[]): Map<string, string> {
  return new Map(options.map((it) => [typeof it === 'string' ? it : nameIn(it), inWords(it)]));
}

/** For a setting that is a few settings together. */
export function partDetails(key: string, old?: Json, value?: Json): string[] {
  const [before = {}, after = {}] = [old, value].map((it) => (isRecord(it) ? it : {}));
  return Object.keys({ ...before, ...after })
    .filter((part) => !deepEqual(before[part], after[part]))
    .map((part) => settingDetail(key, part, before[part], after[part]));
}

/** Each rule of a tree, without the rules inside it. */
function flatRules(holder: JsonObject): JsonObject[] {
  const inner = Object.keys(holder).flatMap((key) => objectsAt(holder, key).flatMap(flatRules));
  if (holder.rule === undefined) return inner;
  const shallow = (value: Json): Json => {
    if (Array.isArray(value)) return value.filter((it) => !isRecord(it) || !it.rule).map(shallow);
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, it]) => [key, shallow(it)]));
  };
  return [shallow(holder) as JsonObject, ...inner];
}

export function ruleDetails(old: Json = [], rules: Json = []): string[] {
  const [before = [], after = []] = [old, rules].map((it) => flatRules({ rules: it }));
  const gone = without(before, after);
  const details = without(after, before).flatMap((rule) => {
    const index = gone.findIndex((it) => it.rule === rule.rule);
    const [earlier] = index < 0 ? [] : gone.splice(index, 1);
    if (!earlier) return `Added the rule ${ruleLabel(rule)}`;
    return Object.keys({ ...earlier, ...rule })
      .filter((key) => !deepEqual(earlier[key], rule[key]))
      .map((key) => `${ruleLabel(rule)} · ${settingDetail('rules', key, earlier[key], rule[key])}`);
  });
  details.push(...gone.map((rule) => `Removed the rule ${ruleLabel(rule)}`));
  return details.length > 0 ? details : ['Moved rules'];
}

export function eventDetails(old: Json | undefined, on: Json | undefined): string[] {
  return CRAWL_EVENTS.flatMap((event) => {
    const [before, after] = [objectsAt(old, event), objectsAt(on, event)];
    if (deepEqual(before, after)) return [];
    return ruleDetails(before, after).map((detail) => `${event} · ${detail}`);
  });
}

/** Of a new or another connector, only what differs from its defaults is told. */
export function connectorDetails(old: Json | undefined, connector: Json | undefined): string[] {
  const [was, is] = [old, connector].map((it) => own(CONNECTOR_TYPES, textAt(it, 'kind')));
  const before = was === is && isRecord(old) ? old : {};
  const after = isRecord(connector) ? connector : {};
  const settingIn = (holder: JsonObject, key: string): Json | undefined =>
    holder[key] ?? (is?.schema.shape[key]?.safeParse(undefined).data as Json | undefined);
  const details = Object.keys({ ...before, ...after })
    .filter((key) => key !== 'kind' && !deepEqual(settingIn(before, key), settingIn(after, key)))
    .map((key) => settingDetail('sources', key, before[key], after[key]));
  if (was === is) return details;
  return [settingDetail('sources', 'connector', was?.label, is?.label), ...details];
}

/** Both are read over the type as it now is: a removed field or status has a line of its own. */
export function permissionDetails(type: JsonObject, old: JsonObject, group: JsonObject): string[] {
  const axes = axesOf(type);
  const [before, after] = [matrixIn(axes, old), matrixIn(axes, group)];
  const rows = [...axes.rows, { path: LATER, label: 'fields added later' }];
  const statusesByPhrase = new Map<string, string[]>();
  for (const { name, label } of axes.statuses) {
    const [was, is] = [before.get(name), after.get(name)];
    const changed = rows.filter(({ path }) => levelAt(was, path) !== levelAt(is, path));
    const phrases = Object.entries(LEVEL_WORDS).flatMap(([level, words]) => {
      const labels = changed.filter((it) => levelAt(is, it.path) === level).map((it) => it.label);
      if (labels.length === 0) return [];
      return `${words} ${labels.length === rows.length ? 'every field' : labels.join(', ')}`;
    });
    if (was?.delete !== is?.delete) phrases.push(`may ${is?.delete ? '' : 'no longer '}delete`);
    if (was?.isOpen !== is?.isOpen) {
      phrases.push(`${is?.isOpen ? 'now' : 'no longer'} sees the document`);
    }
    for (const it of phrases) {
      statusesByPhrase.set(it, [...(statusesByPhrase.get(it) ?? []), label]);
    }
  }
  return [...statusesByPhrase].map(([phrase, labels]) => {
    const where = labels.length === axes.statuses.length ? 'every status' : labels.join(', ');
    return `In ${where}: ${phrase}`;
  });
}
