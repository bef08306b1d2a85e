import { HOLDS } from '../expressions/compare';
import type { ValueKind } from '../expressions/scope';
import { codePointKey, compareKeys, foldCase } from '../expressions/text';
import { own } from '../expressions/values';
import type { Document, Json } from '../model/document';
import { type Comparison, type Filter, FILTER_PROPERTIES, type Operand } from './filter';
import { comparedKind, type Key, keyOf } from './keys';

type Matcher = (document: Document) => boolean;

export function matcher(filter: Filter): Matcher {
  switch (filter.op) {
    case 'and': {
      const parts = filter.filters.map(matcher);
      return (document) => parts.every((matches) => matches(document));
    }
    case 'or': {
      const parts = filter.filters.map(matcher);
      return (document) => parts.some((matches) => matches(document));
    }
    case 'not': {
      const matches = matcher(filter.filter);
      return (document) => !matches(document);
    }
    case 'member': {
      const principals = new Set(filter.principals);
      return ({ members }) => {
        const held = members && own(members, filter.member);
        return held?.some((principal) => principals.has(principal)) ?? false;
      };
    }
    case 'in': {
      const read = keyReader(filter.left);
      const keys = new Set(filter.values.map((value) => keyOf(value, filter.left.kind)));
      return (document) => keys.has(read(document));
    }
    default:
      return comparisonMatcher(filter);
  }
}

export function keyReader(
  { field, kind, when }: Operand,
  as: ValueKind = kind,
): (document: Document) => Key {
  const property = FILTER_PROPERTIES.find(({ path }) => path === field);
  const read = (document: Document): Json | undefined =>
    property ? document[property.key] : own(document.fields, field);
  const isVisible = when && matcher(when);
  return (document) => (isVisible?.(document) === false ? null : keyOf(read(document), as));
}

function comparisonMatcher(comparison: Comparison): Matcher {
  const { op } = comparison;
  if (op === '=' || op === '<>') {
    const [left, right] = sides(comparison, (text) => text);
    return (document) => (left(document) === right(document)) === (op === '=');
  }

  const isSearch = op === 'contains' || op === 'startsWith';
  const [left, right] = sides(comparison, isSearch ? foldCase : codePointKey);
  return (document) => {
    const [first, second] = [left(document), right(document)];
    if (first === null || second === null) return false;
    if (op === 'contains') return String(first).includes(String(second));
    if (op === 'startsWith') return String(first).startsWith(String(second));
    return HOLDS[op](compareKeys(first, second));
  };
}

/** Reads both sides of a comparison. A value is prepared once, not for each document. */
function sides(
  comparison: Comparison,
  prepareText: (text: string) => string,
): [(document: Document) => Key, (document: Document) => Key] {
  const kind = comparedKind(comparison);
  const prepare = (key: Key): Key => (typeof key === 'string' ? prepareText(key) : key);
  const side = (source: Comparison['right']): ((document: Document) => Key) => {
    if ('value' in source) {
      const key = prepare(keyOf(source.value, kind));
      return () => key;
    }
    const read = keyReader(source, kind);
    return (document) => prepare(read(document));
  };
  return [side(comparison.left), side(comparison.right)];
}
