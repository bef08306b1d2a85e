import type * as z from 'zod';
import { compileApp, EMPTY_APP, type App } from '../model/app';
import { appFile } from '../model/app-file';
import { isRecord, type Json } from '../model/document';
import { faultsIn } from '../publish/check-app';
import type { Fault } from '../publish/checker';
import type { JsonObject } from './cells';
import { fillGaps } from './gaps';
import { idOf, isNode } from './tree';

/** A fault of a draft, at the node that has it. `path` leads on from there to the setting. */
export interface Finding extends Fault {
  readonly node: string;
}

export interface Review {
  /** All of the draft that can be read, for previews and completion while the rest is unfinished. */
  readonly app: App;
  /** While there are any, the draft cannot be published. */
  readonly faults: readonly Finding[];
}

/** Each round leaves out what the schema refused, which may uncover the next layer of faults. */
const MAX_ROUNDS = 8;

const NEEDED = 'This is needed';

export function reviewDraft(file: JsonObject): Review {
  const ids = new WeakMap<object, string>();
  const readable = copyOf(file, ids) as JsonObject;
  const faults: Finding[] = [];
  const found = (fault: Fault): Finding => ({ ...fault, ...locate(readable, ids, fault.path) });
  const isKnown = (fault: Finding): boolean =>
    faults.some(({ node, path }) => node === fault.node && path[0] === fault.path[0]);

  // A node that had to be left out has its own fault. Those who name it are not at fault too.
  const leftOut = new Set<string>();
  const isEcho = ({ message }: Finding): boolean =>
    [...leftOut].some((name) => message.includes(`"${name}"`));

  for (let round = 0; round < MAX_ROUNDS; round += 1) {
    const gaps = fillGaps(readable).map((path) => found({ path, message: NEEDED }));
    faults.push(...gaps.filter((it) => !isKnown(it)));
    const { data, error } = appFile.safeParse(readable);
    if (data) {
      const app = compileApp(data, 0);
      return {
        app,
        faults: [
          ...faults,
          ...faultsIn(app)
            .map(found)
            .filter((it) => !isKnown(it) && !isEcho(it)),
        ],
      };
    }
    const issues = error.issues.flatMap((issue) => {
      const strays = straysIn(issue).map((it) => ({ ...found(it), isStray: true }));
      return strays.length > 0 ? strays : found(plainly(readable, issue));
    });
    faults.push(...issues.filter((it) => !isKnown(it)));
    const removals = error.issues.map((issue) => removalFor(readable, issue, leftOut));
    for (const remove of removals) remove();
  }
  return { app: EMPTY_APP, faults };
}

function copyOf(value: Json, ids: WeakMap<object, string>): Json {
  if (Array.isArray(value)) return value.map((item) => copyOf(item, ids));
  if (!isRecord(value)) return value;
  const copy = Object.fromEntries(Object.entries(value).map(([key, it]) => [key, copyOf(it, ids)]));
  if (isNode(value)) ids.set(copy, idOf(value));
  return copy;
}

/** The values along a path, starting with `root`, as far as it leads. */
function along(root: Json, path: Fault['path']): Json[] {
  const values = [root];
  for (const key of path) {
    const value = (values.at(-1) as Record<PropertyKey, Json> | null)?.[key];
    if (value === undefined) break;
    values.push(value);
  }
  return values;
}

function straysIn(issue: z.core.$ZodIssue): Fault[] {
  if (issue.code !== 'unrecognized_keys') return [];
  return issue.keys.map((key) => ({
    path: [...issue.path, key],
    message: `There is no setting called "${key}"`,
  }));
}

/** The schema speaks of types where a value has only not been filled in yet. */
function plainly(root: Json, { path, message }: Fault): Fault {
  const isMissing = along(root, path).length <= path.length;
  if (message.startsWith('Too small: expected array to have >=1 ')) {
    return { path, message: 'Add at least one' };
  }
  return { path, message: isMissing ? NEEDED : message };
}

function locate(
  root: Json,
  ids: WeakMap<object, string>,
  path: Fault['path'],
): Omit<Finding, 'message'> {
  const values = along(root, path);
  const depth = values.findLastIndex((value) => isRecord(value) && ids.has(value));
  return { node: ids.get(values[depth] as object) ?? '', path: path.slice(depth) };
}

/** Drops a bad value or unknown keys. Where a needed value is missing, its whole node has to go. */
function removalFor(
  root: JsonObject,
  issue: Fault & { keys?: readonly string[] },
  leftOut: Set<string>,
): () => void {
  const values = along(root, issue.path);
  const [holder, value] = [values.at(-2), values.at(-1)];
  if (issue.keys && isRecord(value)) {
    return () => issue.keys?.forEach((key) => Reflect.deleteProperty(value, key));
  }
  if (!Array.isArray(holder)) {
    const key = issue.path[values.length - 2];
    return () => isRecord(holder) && key !== undefined && Reflect.deleteProperty(holder, key);
  }
  return () => {
    const index = holder.indexOf(value ?? null);
    if (index >= 0) holder.splice(index, 1);
    if (isRecord(value) && value.rule === undefined && value.name) leftOut.add(String(value.name));
  };
}
