import { deepEqual } from 'fast-equals';
import { isRecord, type Json } from '../model/document';
import { roles, unwrapped, type Role } from '../model/settings';
import { ruleTypes } from '../rules/registry';
import { ROOT, type JsonObject } from './cells';
import type { Draft } from './draft';
import { nameIn, objectAt, objectsAt, textAt, valueAt, type Key } from './read';
import {
  renameColumnIn,
  renameFieldIn,
  renameInFilter,
  renameStatusIn,
  renameThroughIn,
} from './sources';
import { idOf, isNode } from './tree';

/** What a name is the name of. A column counts as a field, by its path. */
interface Subject {
  readonly list: string;
  /** The type that it belongs to, if any. */
  readonly type?: string;
  readonly old: string;
  /** Undefined if it is being removed. */
  readonly name?: string;
}

/** A node that may refer to the subject. */
interface Holder {
  readonly node: JsonObject;
  readonly list: string;
  readonly type?: JsonObject;
}

const ROLE_OF_LIST: Partial<Record<string, Role>> = {
  types: 'type',
  processes: 'process',
  sources: 'source',
  namedRules: 'namedRule',
  scripts: 'scriptName',
  emailTemplates: 'emailTemplate',
  connections: 'connection',
  reports: 'report',
  fields: 'field',
  accessGroups: 'accessGroups',
};

const FIELD_LISTS: Partial<Record<string, readonly string[]>> = {
  types: ['title', 'listFields', 'due'],
  sections: ['fields'],
  grants: ['view', 'edit', 'except'],
  actions: ['ignoreChanges'],
  triggers: ['fields'],
  blocks: ['field', 'fields', 'columns', 'totals'],
};

/** Renames a node, and with it what refers to it. Scripts are left as they are. */
export function renameNode(draft: Draft, id: string, name: string): void {
  draft.transact(() => {
    follow(draft, id, name);
    draft.set(id, 'name', name);
  });
}

/** Removes a node and takes it off every list. What cannot do without it is left, as a fault. */
export function removeNode(draft: Draft, id: string): void {
  draft.transact(() => {
    follow(draft, id, undefined);
    draft.remove(id);
  });
}

function follow(draft: Draft, id: string, name: string | undefined): void {
  const address = draft.addressOf(id);
  const [list = '', old = ''] = address.slice(-2);
  const namesakes = objectsAt(draft.node(draft.spotOf(id)?.parent ?? ROOT), list);
  // The references then belong to the other node as much as to this one.
  if (namesakes.filter((it) => it.name === old).length !== 1) return;

  const prefix = list === 'fields' && address.length > 4 ? `${address[3]}.` : '';
  const type = address.length > 2 ? address[1] : undefined;
  const subject = { list, type, old: prefix + old, name: name && prefix + name };
  for (const holder of holdersIn({ node: draft.node(ROOT) ?? {}, list: '' })) {
    new Rewriter(draft, subject, holder).rewrite();
  }
}

function holdersIn(holder: Holder): Holder[] {
  // A pipeline has its trees under `on`.
  const { on } = holder.node;
  const lists = isRecord(on) ? { ...holder.node, ...on } : holder.node;
  const inner = Object.keys(lists).flatMap((list) =>
    objectsAt(lists, list)
      .filter(isNode)
      .flatMap((node) => holdersIn({ node, list, type: list === 'types' ? node : holder.type })),
  );
  return [holder, ...inner];
}

class Rewriter {
  /** Whether the holder stands in the subject's own type. */
  readonly #isWithin: boolean;

  constructor(
    readonly draft: Draft,
    readonly subject: Subject,
    readonly holder: Holder,
  ) {
    this.#isWithin = subject.type !== undefined && holder.type?.name === subject.type;
  }

  rewrite(): void {
    const { list } = this.subject;
    const { node } = this.holder;
    if (list === 'types' && node.type === 'reference') this.#swap('to');
    if (this.holder.list === 'accessGroups') this.#change('members', this.#inList(this.#member));
    if (this.holder.list === 'sources') this.#rewriteSource();
    if (this.holder.list === 'sqlTriggers' && list === 'processes') this.#swap('process');
    if (this.holder.list === 'sqlTriggers' && list === 'connections') this.#swap('connection');
    if (typeof node.rule === 'string') this.#rewriteRule(node.rule);
    if (this.#isWithin) this.#rewriteWithin();
    if (list === 'fields' || list === 'statuses') this.#rewriteSources();
  }

  #rewriteSource(): void {
    const { list } = this.subject;
    const isOwnServer = textAt(this.holder.node, ['connector', 'url']) === '';
    if (list === 'pipelines') this.#swap('pipelines');
    if (list === 'connections') this.#swap(['connector', 'connection']);
    if (list === 'types' && isOwnServer) this.#swap(['connector', 'type']);
  }

  #rewriteWithin(): void {
    const { list } = this.subject;
    const { node, list: place } = this.holder;
    if (list === 'fields') for (const key of FIELD_LISTS[place] ?? []) this.#swapField(key);
    // One of an email's attachments.
    if (list === 'reports' && place === 'reports') this.#swap('report');
    if (list === 'statuses' && place === 'grants') this.#swap('statuses');
    if (place !== 'actions') return;
    if (list === 'fields') this.#swap(['schedule', 'field']);
    if (list === 'statuses') {
      this.#swapKey('from');
      this.#swap('to');
      this.#swap('errorStatus');
    }
    if (list === 'accessGroups' && node.kind !== 'bulk' && isRecord(node.from)) {
      for (const status of Object.keys(node.from)) this.#swap(['from', status]);
    }
  }

  #rewriteRule(rule: string): void {
    const { list, type } = this.subject;
    const { node } = this.holder;
    const schema = ruleTypes.get(rule)?.schema;
    for (const [key, setting] of Object.entries(schema?.shape ?? {})) {
      const role = roles.get(unwrapped(setting))?.role;
      if (!role) continue;
      if (role === ROLE_OF_LIST[list] && (type === undefined || this.#isWithin)) this.#swap(key);
      if (role === 'assignments' && list === 'fields' && node.type === type) this.#swapKey(key);
    }
    const isAimed = (node.type ?? this.holder.type?.name) === type;
    if (list === 'actions' && isAimed) this.#swap('action');
    if (list === 'fields' && node.type === type) this.#swap('key');
  }

  #rewriteSources(): void {
    const { list, type, old, name } = this.subject;
    const { node } = this.holder;
    if (name === undefined) return;
    const rename = (source: string): string => {
      if (list === 'statuses') return renameStatusIn(source, old, name);
      return old.includes('.')
        ? renameColumnIn(source, old, name)
        : renameFieldIn(source, old, name);
    };
    const keys = Object.keys(node).filter((key) => key !== 'code');
    for (const key of this.#isWithin ? keys : []) {
      this.#change(key, (value) => mapTexts(value, rename));
    }
    const references = objectsAt(this.holder.type, 'fields').filter((it) => it.to === type);
    for (const reference of list === 'fields' ? references.map(nameIn) : []) {
      const through = (source: string): string => renameThroughIn(source, reference, old, name);
      for (const key of keys) this.#change(key, (value) => mapTexts(value, through));
    }
    const isFiltered = node.rule === undefined ? this.#isWithin : node.type === type;
    if (!isFiltered) return;
    const inFilter = (source: string): string =>
      list === 'statuses' ? renameStatusIn(source, old, name) : renameInFilter(source, old, name);
    for (const key of ['filter', 'sort', ['offline', 'filter']]) {
      this.#change(key, (value) => mapTexts(value, inFilter));
    }
  }

  /** A lines field takes its columns' paths along. */
  readonly #renamed = (text: string): string | undefined => {
    const { old, name } = this.subject;
    if (text !== old && !text.startsWith(`${old}.`)) return text;
    return name && name + text.slice(old.length);
  };

  readonly #member = (member: string): string | undefined => {
    const { list, type } = this.subject;
    const [kind, rest = ''] = member.split(':');
    const [field = '', group] = rest.split('.');
    const reference = objectAt(this.holder.type ?? {}, ['fields', field]);
    if (list === 'fields' && this.#isWithin && (kind === 'field' || kind === 'related')) {
      const renamed = this.#renamed(rest);
      return renamed && `${kind}:${renamed}`;
    }
    if (list !== 'accessGroups' || kind !== 'related' || !group) return member;
    const renamed = textAt(reference, 'to') === type ? this.#renamed(group) : group;
    return renamed && `related:${field}.${renamed}`;
  };

  #inList(rename: (text: string) => string | undefined): (value: Json) => Json {
    return (value) => {
      if (typeof value === 'string') return rename(value) ?? value;
      if (!Array.isArray(value)) return value;
      return value.flatMap((item): Json[] =>
        typeof item === 'string' ? [rename(item) ?? []].flat() : [item],
      );
    };
  }

  #swap(key: Key): void {
    this.#change(key, this.#inList(this.#renamed));
  }

  /** The last is left, as a fault, where an empty list would stand for every field. */
  #swapField(key: string): void {
    const isWidening = this.holder.list === 'triggers' || key === 'columns';
    this.#change(key, (value) => {
      const next = this.#inList(this.#renamed)(value);
      return isWidening && deepEqual(next, []) ? value : next;
    });
  }

  #swapKey(key: string): void {
    const { old, name } = this.subject;
    const id = idOf(this.holder.node);
    const value = valueAt(this.draft.node(id), [key, old]);
    if (value === undefined) return;
    this.draft.set(id, [key, old], undefined);
    if (name !== undefined) this.draft.set(id, [key, name], value);
  }

  #change(key: Key, change: (value: Json) => Json): void {
    const id = idOf(this.holder.node);
    const value = valueAt(this.draft.node(id), key);
    const next = value === undefined ? undefined : change(value);
    if (!deepEqual(next, value)) this.draft.set(id, key, next);
  }
}

/** Lists are left alone: the nodes in them have their own turn. */
function mapTexts(value: Json, change: (text: string) => string): Json {
  if (typeof value === 'string') return change(value);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, it]) => [key, mapTexts(it, change)]));
}
