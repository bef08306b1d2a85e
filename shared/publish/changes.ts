import { deepEqual } from 'fast-equals';
import { CANVAS, type JsonObject } from '../draft/cells';
import { labelIn, listAt, nameIn, objectAt, objectsAt } from '../draft/read';
import { reviewDraft } from '../draft/review';
import { isRecord, type Json } from '../model/document';
import {
  connectorDetails,
  eventDetails,
  optionDetails,
  partDetails,
  permissionDetails,
  ruleDetails,
  settingDetail,
} from './details';
import { withLabels } from './labels';
import { NOUNS } from './wording';

/** Which documents a change bears on: those of a type, in some statuses or with a field filled. */
export interface Reach {
  readonly type: string;
  readonly statuses?: readonly string[];
  readonly field?: string;
}

/** One difference between two versions of an app, in words. */
export interface AppChange {
  readonly kind: 'added' | 'removed' | 'changed' | 'moved';
  /** Lists and names, as `Draft.authorsAt` takes them. */
  readonly address: readonly string[];
  readonly title: string;
  /** The label of the type that it is in. */
  readonly within?: string;
  readonly details: readonly string[];
  readonly reach?: Reach;
}

/** One thing as it was and as it is, in the type that it stands in. */
interface Pair {
  readonly address: readonly string[];
  readonly old: JsonObject;
  readonly node: JsonObject;
  readonly type?: JsonObject;
}

/** Elsewhere, `fields` holds only names. */
const HAS_PARTS = new Set(['', 'types', 'fields']);

const ORDER_MATTERS = new Set(['types', 'fields', 'sections', 'statuses', 'actions', 'triggers']);

/** Either file may be unfinished. Spelling out a default is no change. */
export function changesInApp(before: JsonObject, after: JsonObject): AppChange[] {
  return changesIn({ address: [], old: withDefaults(before), node: withDefaults(after) });
}

function partsOf(list: string, node: JsonObject): string[] {
  return HAS_PARTS.has(list) ? Object.keys(node).filter((key) => NOUNS[key]) : [];
}

function withDefaults(file: JsonObject): JsonObject {
  const fill = (list: string, node: JsonObject, read: JsonObject = {}): JsonObject => {
    const filled = { ...node, ...read };
    for (const key of partsOf(list, filled)) {
      filled[key] = objectsAt(node, key).map((it) =>
        fill(key, it, objectAt(read, [key, nameIn(it)])),
      );
    }
    return filled;
  };
  return fill('', file, reviewDraft(file).app.definition as unknown as JsonObject);
}

/** An unfinished node has not been read, so it may still have `true` for the expression "true". */
function isSame(old: Json | undefined, value: Json | undefined): boolean {
  const spelled = (it: Json | undefined): unknown => (typeof it === 'object' ? it : String(it));
  return deepEqual(spelled(old), spelled(value));
}

function changesIn(pair: Pair): AppChange[] {
  const { address, old, node } = pair;
  const list = address.at(-2) ?? '';
  const parts = partsOf(list, { ...old, ...node });
  const details = Object.keys({ ...old, ...node })
    .filter((key) => key !== 'position' && !parts.includes(key) && !isSame(old[key], node[key]))
    .flatMap((key) => {
      if (key === 'rules') return ruleDetails(old[key], node[key]);
      if (list === 'pipelines' && key === 'on') return eventDetails(old[key], node[key]);
      if (key === 'connector') return connectorDetails(old[key], node[key]);
      if (key === 'grants') return permissionDetails(pair.type ?? {}, old, node);
      if (key === 'options') return optionDetails(listAt(old, key), listAt(node, key));
      if (key === 'offline') return partDetails(key, old[key], node[key]);
      const [was, is] = [old, node].map((it) => withLabels(pair.type ?? {}, key, it[key]));
      return settingDetail(list, key, was, is);
    });
  return [
    ...(details.length > 0 ? [changeOf('changed', pair, details)] : []),
    ...parts.flatMap((key) => changesInList(pair, key)),
    ...(list === 'types' ? canvasMoves(pair) : []),
  ];
}

function changesInList(outer: Pair, key: string): AppChange[] {
  const byName = (holder: JsonObject): Map<string, JsonObject> =>
    new Map(objectsAt(holder, key).map((it) => [nameIn(it), it]));
  const [before, after] = [byName(outer.old), byName(outer.node)];
  const changes = [...new Map([...before, ...after])].flatMap(([name, node]) => {
    const old = before.get(name) ?? node;
    const type = key === 'types' ? node : outer.type;
    const pair = { address: [...outer.address, key, name], old, node, type };
    if (!after.has(name)) return changeOf('removed', pair, []);
    return before.has(name) ? changesIn(pair) : changeOf('added', pair, summaryOf(pair));
  });

  const kept = [...after.keys()].filter((name) => before.has(name));
  const isReordered = !deepEqual(
    kept,
    [...before.keys()].filter((name) => after.has(name)),
  );
  const [[oldFirst], [first]] = [before.keys(), after.keys()];
  const hasNewStart = key === 'statuses' && first !== undefined && first !== oldFirst;
  if (!ORDER_MATTERS.has(key) || !(isReordered || hasNewStart)) return changes;
  const details = hasNewStart ? [`New documents start in ${labelIn(after.get(first))}`] : [];
  return [...changes, moved(outer, key, `Order of the ${key}`, details)];
}

/** What there is to know about something new. */
function summaryOf({ address, node, type = {} }: Pair): string[] {
  const list = address.at(-2) ?? '';
  if (list === 'types') {
    return partsOf(list, node).flatMap((key) =>
      objectsAt(node, key).length > 0 ? settingDetail(list, key, undefined, node[key]) : [],
    );
  }
  if (list === 'pipelines') return eventDetails({}, node.on);
  const told = [
    'type',
    'members',
    'from',
    'to',
    'table',
    'procedure',
    'on',
    'replaces',
    'pipelines',
    'schedule',
    'condition',
  ].filter((key) => node[key] !== undefined && !deepEqual(node[key], []));
  return [
    ...(list === 'sources' ? connectorDetails({}, node.connector) : []),
    ...told.map((key) => settingDetail(list, key, undefined, withLabels(type, key, node[key]))),
    ...(node.active === false ? [settingDetail(list, 'active', undefined, false)] : []),
    ...(list === 'accessGroups' ? permissionDetails(type, {}, node) : []),
    ...(objectsAt(node, 'rules').length > 0 ? ruleDetails([], node.rules) : []),
  ];
}

function canvasMoves(pair: Pair): AppChange[] {
  const hasMoved = (key: string): boolean =>
    objectsAt(pair.node, key).some((it) => {
      const old = objectAt(pair.old, [key, nameIn(it)]);
      return old && !deepEqual(old.position, it.position);
    });
  const isMoved = ['statuses', 'actions'].some(hasMoved);
  return isMoved ? [moved(pair, CANVAS, 'Layout of the workflow', [])] : [];
}

function moved({ address, type }: Pair, key: string, title: string, details: string[]): AppChange {
  const within = type && labelIn(type);
  return { kind: 'moved', address: [...address, key], title, within, details };
}

function changeOf(kind: AppChange['kind'], pair: Pair, details: string[]): AppChange {
  const { address, node, type } = pair;
  const noun = NOUNS[address.at(-2) ?? ''];
  return {
    kind,
    address,
    title: noun ? `${noun} ${labelIn(node)}` : 'App settings',
    within: address.length > 2 ? labelIn(type) : undefined,
    details,
    reach: reachOf(kind, pair),
  };
}

function reachOf(kind: AppChange['kind'], { address, old, node }: Pair): Reach | undefined {
  const [top, type = '', list, name = ''] = address;
  if (top !== 'types' || (kind === 'added' && !list)) return undefined;
  if (list === 'statuses') return { type, statuses: [name] };
  if (list === 'actions' && isRecord(old.from) && isRecord(node.from)) {
    return { type, statuses: Object.keys({ ...old.from, ...node.from }) };
  }
  // A value that is worked out or demanded concerns the documents without one too.
  const concernsAll = kind !== 'removed' && (node.computed ?? node.required) !== undefined;
  if (list !== 'fields' || concernsAll) return { type };
  return kind === 'added' ? undefined : { type, field: name };
}
