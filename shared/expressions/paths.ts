import { type Document, type Json, linesOf } from '../model/document';
import { oncePer } from '../model/once-per';
import type { User } from '../model/user';
import { asInteger } from './convert';
import { isMoment, parseMoment } from './dates';
import { ExpressionError } from './errors';
import type { Evaluation, Evaluator } from './evaluation';
import { READ_COST } from './limits';
import { parseStoredDecimal } from './numbers';
import { findProperty, type NamedRoot, propertyNamed, type Section, USER_KEYS } from './roots';
import type { FieldShape, Scope, ValueKind } from './scope';
import { columnAfter, type Node, type NodeOf, type Step } from './syntax/tree';
import {
  DocumentValue,
  isEmpty,
  isNumber,
  LineValue,
  own,
  toText,
  toValue,
  type Value,
} from './values';

/** What a path holds between steps is converted only at its end, so `V["rows"][0]` is cheap. */
type Reader = (held: unknown, evaluation: Evaluation) => unknown;

/** Names that the host resolves one at a time. */
class Lookup {
  constructor(readonly get: (name: string) => unknown) {}
}

const runningDocument = ({ document }: Pick<Scope, 'document'>): unknown =>
  document && new DocumentValue(document);

const factsOf = oncePer((user: User): object =>
  Object.fromEntries(Object.entries(USER_KEYS).map(([name, key]) => [name, user[key]])),
);

const ROOTS: Readonly<Record<NamedRoot, (scope: Scope) => unknown>> = {
  F: (scope) => runningDocument(scope) ?? scope.event,
  L: runningDocument,
  REF: runningDocument,
  DOC: runningDocument,
  NEW: (scope) => runningDocument({ document: scope.change?.new ?? scope.document }),
  OLD: ({ change }) => change && new DocumentValue(change.old),
  SRL: ({ document, line }) => document && line && new LineValue(document, line.field, line.values),
  USER: ({ user }) => user && factsOf(user),
  V: (scope) => new Lookup((name) => scope.variables?.get(name)),
  SECRET: (scope) => new Lookup((name) => scope.secret?.(name)),
  EVENT: (scope) => scope.event,
  ITEM: (scope) => scope.item,
  CRUD: (scope) => scope.change?.crud,
  AUDIT: (scope) => scope.change?.audit,
};

/** A path that leads nowhere is empty. After `[*]`, each step applies to every item. */
export function compilePath(
  { root, steps }: NodeOf<'path'>,
  compile: (node: Node) => Evaluator,
): Evaluator {
  const start = ROOTS[root];
  const readers = steps.map((step, index) => compileStep(step, columnAfter(steps, index), compile));
  const firstEach = steps.findIndex((step) => step.kind === 'each');
  const single = firstEach < 0 ? readers : readers.slice(0, firstEach);
  const spread = readers.slice(single.length);

  return (evaluation) => {
    let held = start(evaluation.scope);
    for (const read of single) held = read(held, evaluation);
    if (spread.length === 0) return toValue(held, evaluation.budget);

    let items = [held];
    for (const read of spread) {
      evaluation.budget.spend(items.length * READ_COST);
      items = read === itemsOf ? items.flatMap(itemsOf) : items.map((it) => read(it, evaluation));
    }
    return toValue(items, evaluation.budget);
  };
}

function compileStep(
  step: Step,
  column: string | undefined,
  compile: (node: Node) => Evaluator,
): Reader {
  switch (step.kind) {
    case 'each':
      return itemsOf;
    case 'index': {
      const key = compile(step.key);
      return (held, evaluation) => readIndex(held, key(evaluation), evaluation);
    }
    case 'section':
      return sectionReader(step.section, step.name, column);
  }
}

function sectionReader(section: Section, name: string, column: string | undefined): Reader {
  switch (section) {
    case 'F':
    case 'L':
      return (held, evaluation) => readName(held, name, evaluation, column);
    case 'REF':
      return (held, evaluation) => {
        const id = readName(held, name, evaluation);
        const target = typeof id === 'string' ? evaluation.scope.find?.(id) : undefined;
        return target && new DocumentValue(target);
      };
    case 'DOC': {
      const { key, kind } = propertyNamed(name);
      return (held, evaluation) =>
        held instanceof DocumentValue ? typed(held.document[key], kind, evaluation) : null;
    }
  }
}

function itemsOf(held: unknown): unknown[] {
  if (Array.isArray(held)) return held;
  return held === null || held === undefined ? [] : [held];
}

function readIndex(held: unknown, key: Value, evaluation: Evaluation): unknown {
  if (isEmpty(key)) return null;
  if (Array.isArray(held) && isNumber(key)) return held.at(asInteger(key));
  return readName(held, toText(key), evaluation);
}

function readName(held: unknown, name: string, evaluation: Evaluation, column?: string): unknown {
  if (held instanceof DocumentValue) return readField(held.document, name, evaluation, column);
  if (held instanceof LineValue) return readColumn(held, name, evaluation);
  if (held instanceof Lookup) return held.get(name);
  if (Array.isArray(held) && held.length > 0) {
    throw new ExpressionError('This is a list. Pick one item with [0], or all of them with [*].');
  }
  if (typeof held !== 'object' || held === null) return null;
  if (Array.isArray(held) || isNumber(held) || isMoment(held)) return null;
  return own(held as Record<string, unknown>, name);
}

function readField(
  document: Document,
  name: string,
  evaluation: Evaluation,
  column?: string,
): unknown {
  const { scope } = evaluation;
  const field = fieldOf(document, name, scope);
  const property = field ? undefined : findProperty(name);
  if (property) return typed(document[property.key], property.kind, evaluation);

  const json = own(document.fields, name);
  if (field?.kind !== 'lines') {
    scope.beforeRead?.(document, name);
    return typed(json, field?.kind, evaluation);
  }
  // The column is announced here too, for a copy that hides it may hold no lines at all.
  scope.beforeRead?.(document, column === undefined ? name : `${name}.${column}`);
  const lines = linesOf(json);
  evaluation.budget.spend(lines.length * READ_COST);
  return lines.map((line) => new LineValue(document, name, line));
}

function readColumn(
  { document, field, line }: LineValue,
  name: string,
  evaluation: Evaluation,
): unknown {
  const { scope } = evaluation;
  scope.beforeRead?.(document, `${field}.${name}`);
  const column = fieldOf(document, field, scope)?.columns?.get(name);
  return typed(own(line, name), column?.kind, evaluation);
}

function fieldOf(document: Document, name: string, scope: Scope): FieldShape | undefined {
  return scope.types.get(document.type)?.fields.get(name);
}

/** Reads the JSON of a field. What does not fit the field's kind is left as it is. */
function typed(
  json: Json | undefined,
  kind: ValueKind | undefined,
  evaluation: Evaluation,
): unknown {
  evaluation.yieldedDate = kind === 'date' || kind === 'datetime';
  if (typeof json !== 'string') return json;
  if (evaluation.yieldedDate) return parseMoment(json, evaluation.scope.timezone) ?? json;
  return kind === 'decimal' ? (parseStoredDecimal(json) ?? json) : json;
}
