import { cachedBySource } from './cache';
import { compileNode } from './compile';
import { at, ExpressionError } from './errors';
import { guarded } from './formula-guard';
import { startEvaluation } from './evaluation';
import { assertTextLength } from './limits';
import type { Scope } from './scope';
import { splitAtBraces } from './syntax/braces';
import { parse } from './syntax/parse';
import type { Node } from './syntax/tree';
import { joinTexts, wellFormed } from './text';
import { isNumber, toPlainJson, toText, type Value } from './values';

/** Where the text will land. */
export type Escape = 'text' | 'html' | 'url' | 'form' | 'header' | 'json' | 'csv';

export interface Template {
  render(scope: Scope, escape?: Escape): string;
}

/** What the template's own text says about the place of one `{{ }}`. */
interface Place {
  readonly isWhole: boolean;
  readonly inQuotes: boolean;
  readonly inUrlQuery: boolean;
}

/** In `{{{x}}}`, as JSON may have it, the inner braces count. */
const OPENING = /\{\{(?!\{)/g;

const ESCAPES: Readonly<Record<Escape, (value: Value, place: Place) => string>> = {
  text: toText,
  html: (value) => escapeHtml(toText(value)),
  header: (value) => toText(value).replace(/[\p{Cc}\u2028\u2029]+/gu, ' '),
  url: (value, place) => (place.isWhole ? toText(value) : urlComponent(toText(value), place)),
  form: (value) => encodeURIComponent(wellFormed(toText(value))),
  csv: csvCell,
  json: (value, place) =>
    place.inQuotes ? JSON.stringify(toText(value)).slice(1, -1) : jsonText(value),
};

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** A template's plain text and expressions, in order. */
export function parseTemplate(source: string): (string | Node)[] {
  return splitAtBraces(source, { from: 0, to: source.length }, OPENING).map((piece) =>
    piece.isExpression ? parse(source, 'expression', piece) : source.slice(piece.from, piece.to),
  );
}

/** The same parts as source, for a template whose values travel beside its text. */
export function splitTemplate(source: string): { text: string; isExpression: boolean }[] {
  const pieces = splitAtBraces(source, { from: 0, to: source.length }, OPENING);
  return pieces.map(({ from, to, isExpression }) => ({
    text: source.slice(from, to),
    isExpression,
  }));
}

/** Throws an `ExpressionError` if the source cannot be read. */
export const compileTemplate = cachedBySource((source): Template => {
  const parts = parseTemplate(source);
  const isWhole = parts.filter((part) => typeof part !== 'string' || part.trim()).length === 1;
  let place: Place = { isWhole, inQuotes: false, inUrlQuery: false };
  const compiled = parts.map((part) => {
    if (typeof part !== 'string') return { span: part, evaluate: compileNode(part), place };
    place = placeAfter(part, place);
    return part;
  });

  return {
    render(scope, escape = 'text') {
      const evaluation = startEvaluation(scope);
      let text = '';
      for (const part of compiled) {
        if (typeof part === 'string') {
          text += part;
          continue;
        }
        at(part.span, () => {
          text += ESCAPES[escape](part.evaluate(evaluation), part.place);
          assertTextLength(text.length);
        });
      }
      return escape === 'url' ? text.trim() : text;
    },
  };
});

function placeAfter(text: string, before: Place): Place {
  const quotes = text.match(/\\.|"/gs)?.filter((match) => match === '"').length ?? 0;
  return {
    isWhole: before.isWhole,
    inQuotes: before.inQuotes !== (quotes % 2 === 1),
    inUrlQuery: before.inUrlQuery || /[?#]/.test(text),
  };
}

function urlComponent(text: string, place: Place): string {
  // Encoding is no help: URL parsers climb a folder for %2E%2E as well.
  if (!place.inUrlQuery && (text === '.' || text === '..')) {
    throw new ExpressionError('A value in the path of a URL cannot be only dots.');
  }
  return encodeURIComponent(wellFormed(text));
}

function csvCell(value: Value, { inQuotes }: Place): string {
  if (isNumber(value)) return toText(value);
  const text = guarded(toText(value)).replaceAll('"', '""');
  return inQuotes || !/[",;\t\r\n]/.test(text) ? text : `"${text}"`;
}

/** Writes numbers with all their digits, which `JSON.stringify` cannot. */
function jsonText(value: Value): string {
  if (isNumber(value)) return toText(value);
  if (Array.isArray(value)) return `[${joinTexts(value.map(jsonText), ',')}]`;
  return JSON.stringify(toPlainJson(value));
}
