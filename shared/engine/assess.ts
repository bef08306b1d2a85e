import { rightsOn } from '../access/rights';
import { compileExpression } from '../expressions/compile';
import { isTrue, toText } from '../expressions/values';
import { compareToBound } from '../fields/convert';
import type { Field } from '../fields/field';
import { isCounted, typeOfField } from '../fields/registry';
import { linesOf, type Document, type Json } from '../model/document';
import type { Problem } from '../model/problem';
import type { Roots, Run } from './run';

/** How a document's values stand against its type's settings. Forms show it; saving obeys it. */
export interface Assessment {
  /** These two hold keys made by `placeKey`. */
  readonly hidden: Set<string>;
  readonly required: Set<string>;
  readonly hiddenSections: Set<string>;
  readonly problems: Problem[];
}

export function placeKey(path: string, line?: string): string {
  return line === undefined ? path : `${path} ${line}`;
}

/** A field that is not shown is neither required nor bounded: nobody could put it right. */
export async function assess(run: Run, document: Document): Promise<Assessment> {
  const type = run.typeOf(document);
  const assessment: Assessment = {
    hidden: new Set(),
    required: new Set(),
    hiddenSections: new Set(),
    problems: [],
  };
  for (const section of type.sections) {
    if (section.shownWhen === undefined || (await isShown(run, section, { document }))) continue;
    assessment.hiddenSections.add(section.name);
    for (const name of section.fields) assessment.hidden.add(name);
  }
  for (const field of type.paths.values()) {
    if (!hasSettings(field) || assessment.hidden.has(field.parent ?? field.name)) continue;
    if (!field.parent) await assessValue(run, field, { document }, assessment);
    for (const values of field.parent ? linesOf(document.fields[field.parent]) : []) {
      const line = { field: field.parent ?? '', values };
      await assessValue(run, field, { document, line }, assessment);
    }
  }
  return assessment;
}

function hasSettings(field: Field): boolean {
  return (field.required ?? field.shownWhen ?? field.min ?? field.max) !== undefined;
}

async function isShown(
  run: Run,
  { label, shownWhen = 'TRUE' }: { label: string; shownWhen?: string },
  roots: Roots,
): Promise<boolean> {
  const shown = await run.evaluateIfKnown(shownWhen, roots, `Whether ${label} is shown`);
  return shown === undefined || isTrue(shown);
}

async function assessValue(
  run: Run,
  field: Field,
  roots: Roots & { document: Document },
  assessment: Assessment,
): Promise<void> {
  const line = roots.line?.values._id;
  const key = placeKey(field.path, line);
  if (field.shownWhen !== undefined && !(await isShown(run, field, roots))) {
    assessment.hidden.add(key);
    return;
  }
  if (run.host.blindSpots?.field(roots.document, field.path)) return;

  const place = `Whether ${field.label} is required`;
  const required = field.required && (await run.evaluateIfKnown(field.required, roots, place));
  if (isTrue(required || null)) assessment.required.add(key);

  const value = (roots.line?.values ?? roots.document.fields)[field.name] ?? null;
  const isEmpty = value === null || (typeof value === 'string' && value.trim() === '');
  const complaint =
    isEmpty && assessment.required.has(key)
      ? 'is required'
      : ((await outOfBounds(run, field, 'min', value, roots)) ??
        (await outOfBounds(run, field, 'max', value, roots)));
  if (!complaint) return;
  const message = `${field.label} ${complaint}.`;
  assessment.problems.push({ code: 'invalid', message, field: field.path, line });
}

async function outOfBounds(
  run: Run,
  field: Field,
  side: 'min' | 'max',
  value: Json,
  roots: Roots,
): Promise<string | undefined> {
  const source = field[side];
  if (source === undefined || (value === null && !isCounted(field))) return undefined;
  const place = `The limit of ${field.label}`;
  const bound = await run.evaluateIfKnown(source, roots, place);
  if (bound === undefined || bound === null) return undefined;

  const compare = (): number => compareToBound(field, value, bound, run.timezone);
  const order = await run.compute(compare, roots, place);
  if (side === 'min' ? order >= 0 : order <= 0) return undefined;
  if (await readsHiddenValue(run, source, roots)) return 'is outside the allowed range';
  return boundComplaint(field, side, toText(bound));
}

/** A message may state a limit only if the user could have worked it out (G6). */
async function readsHiddenValue(run: Run, source: string, roots: Roots): Promise<boolean> {
  let isHidden = false;
  const beforeRead = (document: Document, path: string): void => {
    isHidden ||= !rightsOn(run.app, run.origin.user, document)?.view.has(path);
  };
  const expression = compileExpression(source);
  await run.compute((scope) => expression.evaluate({ ...scope, beforeRead }), roots, 'A limit');
  return isHidden;
}

function boundComplaint(field: Field, side: 'min' | 'max', limit: string): string {
  if (field.kind === 'date' || field.kind === 'datetime') {
    return side === 'min' ? `must not be before ${limit}` : `must not be after ${limit}`;
  }
  if (typeOfField(field).bounds === 'value') {
    return side === 'min' ? `must be at least ${limit}` : `must be at most ${limit}`;
  }
  const amount = amountOf(field, limit);
  return side === 'min' ? `must have at least ${amount}` : `must have at most ${amount}`;
}

/** Each is written out, so that it can be translated. */
function amountOf({ type }: Field, count: string): string {
  const isOne = count === '1';
  if (type === 'lines') return isOne ? '1 line' : `${count} lines`;
  if (type === 'photo') return isOne ? '1 photo' : `${count} photos`;
  if (type === 'signature') return isOne ? '1 signature' : `${count} signatures`;
  if (type === 'file') return isOne ? '1 file' : `${count} files`;
  return isOne ? '1 character' : `${count} characters`;
}
