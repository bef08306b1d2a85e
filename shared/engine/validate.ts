import { rightsOn } from '../access/rights';
import type { Field } from '../fields/field';
import { checkLineCount } from '../fields/parse';
import { equals } from '../filters/filter';
import { linesOf, type Document, type Json } from '../model/document';
import { Refusal, type Problem } from '../model/problem';
import { SYSTEM_USER } from '../model/user';
import { assess, placeKey } from './assess';
import type { Run } from './run';

/**
 * Refuses a document that breaks its type's settings. A fault that it had before stands in the way
 * only of a user who moves it on and can mend it, so a stricter app strands no document (G11).
 */
export async function validate(run: Run, before: Document | null, after: Document): Promise<void> {
  const { problems } = await assess(run, after);
  const [problem] = before ? await newOrMendable(run, problems, before, after) : problems;
  if (problem) throw refusalFor(run, after, problem);

  for (const field of run.typeOf(after).paths.values()) {
    if (field.columns) checkLineCount(field, after.fields[field.name], run.limits);
    if (field.type !== 'user' && field.type !== 'reference' && !field.unique) continue;
    for (const value of valuesAdded(field, before, after)) {
      const complaint =
        (await dangles(run, field, value)) ?? (await isTaken(run, field, value, after));
      if (!complaint) continue;
      const message = `${field.label} ${complaint}.`;
      throw refusalFor(run, after, { code: 'invalid', message, field: field.path });
    }
  }
}

async function newOrMendable(
  run: Run,
  problems: Problem[],
  before: Document,
  after: Document,
): Promise<Problem[]> {
  if (problems.length === 0) return problems;
  const keyOf = ({ field = '', line }: Problem): string => placeKey(field, line);
  const old = new Set((await assess(run, before)).problems.map(keyOf));
  const isMoving = before.status !== after.status && run.origin.user !== SYSTEM_USER;
  const editable = isMoving ? rightsOn(run.app, run.origin.user, before)?.edit : undefined;
  const isChanged = ({ field = '', line }: Problem): boolean =>
    valueAt(before, field, line) !== valueAt(after, field, line);
  return problems.filter(
    (problem) =>
      !old.has(keyOf(problem)) || isChanged(problem) || editable?.has(problem.field ?? ''),
  );
}

function valueAt(document: Document, path: string, line?: string): Json {
  const [name = path, column] = path.split('.');
  const value = document.fields[name] ?? null;
  if (column === undefined) return value;
  return linesOf(value).find(({ _id }) => _id === line)?.[column] ?? null;
}

/** The values of a field, or of a column over all lines, that the document did not hold before. */
export function valuesAdded(field: Field, before: Document | null, after: Document): Set<Json> {
  const holder = field.parent ?? field.name;
  if (before?.fields[holder] === after.fields[holder]) return new Set();
  const valuesIn = (document: Document): Json[] =>
    field.parent
      ? linesOf(document.fields[holder]).map((line) => line[field.name] ?? null)
      : [document.fields[holder] ?? null];
  const added = new Set(valuesIn(after));
  for (const value of [null, ...(before ? valuesIn(before) : [])]) added.delete(value);
  return added;
}

export const NO_SUCH_DOCUMENT = 'refers to a document that does not exist, or that you cannot see';

async function dangles(run: Run, field: Field, value: Json): Promise<string | undefined> {
  if (field.type === 'user') {
    return run.host.person(String(value)) ? undefined : 'must be the username of a user';
  }
  if (field.type !== 'reference' || run.host.blindSpots) return undefined;
  const target = await run.workspace.load(String(value));
  return target?.type === field.to ? undefined : NO_SUCH_DOCUMENT;
}

async function isTaken(
  run: Run,
  field: Field,
  value: Json,
  document: Document,
): Promise<string | undefined> {
  if (!field.unique) return undefined;
  const filter = equals({ field: field.name, kind: field.kind }, value);
  const holders = await run.workspace.query({ type: document.type, filter, sorts: [], limit: 2 });
  if (holders.every(({ id }) => id === document.id)) return undefined;
  return `must be unique, and another ${run.typeOf(document).label.toLowerCase()} has this value`;
}

/** Even "is required" says something about a value, so a hidden field goes unnamed (G6). */
function refusalFor(run: Run, document: Document, problem: Problem): Refusal {
  const states = [document, run.workspace.stored(document.id) ?? document];
  const isVisible = states.some((state) =>
    rightsOn(run.app, run.origin.user, state)?.view.has(problem.field ?? ''),
  );
  if (isVisible || run.workspace.stored(document.id) === null) return Refusal.of(problem);
  const message = 'A value that you cannot see does not allow this. Ask an admin to look.';
  return new Refusal('failed', message, { detail: problem.message });
}
