import { parseMember, principalsOfMember } from '../access/members';
import { fromValue } from '../fields/convert';
import type { Field } from '../fields/field';
import type { App, DocumentType, Formula } from '../model/app';
import { sameValue } from '../model/change';
import { linesOf, type Document, type Json, type Line } from '../model/document';
import { Refusal } from '../model/problem';
import type { Roots, Run } from './run';

/**
 * Brings up to date all that follows from a document's values: defaults where it or a line is
 * new, running numbers, computed fields and related members. With `previous`, only formulas whose
 * inputs differ from it are worked out again.
 */
export async function derive(run: Run, draft: Document, previous?: Document): Promise<Document> {
  const type = run.typeOf(draft);
  let document = draft;
  for (const field of type.paths.values()) {
    if (field.default !== undefined) document = await withDefault(run, document, field, previous);
    if (field.type === 'sequence') document = await withNumber(run, document, field);
  }
  for (const formula of type.formulas) {
    if (previous && !inputsDiffer(formula, previous, document)) continue;
    const { field, staysInLine } = formula;
    const kept = new Set(staysInLine ? linesOf(previous?.fields[field.parent ?? '']) : []);
    document = await withEach(document, field, (roots) => computed(run, formula, roots), kept);
  }
  const { accessGroups } = type.definition;
  const hasRelated = accessGroups.some(({ members }) => members.some(isRelated));
  return hasRelated || document.members ? withRelatedMembers(run, type, document) : document;
}

export function withValue(document: Document, name: string, value: Json): Document {
  return { ...document, fields: Object.assign({}, document.fields, { [name]: value }) };
}

/** Sets a field, or a column in every line not `kept`. Undefined from `valueAt` changes nothing. */
async function withEach(
  document: Document,
  field: Field,
  valueAt: (roots: Roots) => Promise<Json | undefined>,
  kept?: ReadonlySet<Line>,
): Promise<Document> {
  if (!field.parent) {
    const value = await valueAt({ document });
    return value === undefined ? document : withValue(document, field.name, value);
  }
  const lines: Line[] = [];
  for (const values of linesOf(document.fields[field.parent])) {
    const line = { field: field.parent, values };
    const value = kept?.has(values) ? undefined : await valueAt({ document, line });
    const isKept = value === undefined || value === values[field.name];
    lines.push(isKept ? values : { ...values, [field.name]: value });
  }
  return lines.length > 0 ? withValue(document, field.parent, lines) : document;
}

/** A default fills what a new document or line leaves unmentioned; an explicit null stays. */
async function withDefault(
  run: Run,
  document: Document,
  field: Field,
  previous?: Document,
): Promise<Document> {
  const before = previous ?? run.workspace.peek(document.id);
  const holder = field.parent ?? field.name;
  if (before && (!field.parent || before.fields[holder] === document.fields[holder])) {
    return document;
  }
  const oldLines = new Set(linesOf(before?.fields[holder]).map((line) => line._id));
  return withEach(document, field, async (roots) => {
    const values = roots.line?.values ?? document.fields;
    if (values[field.name] !== undefined || oldLines.has(roots.line?.values._id ?? '')) return;
    const place = `The default of ${field.label}`;
    const value = await run.evaluateIfKnown(field.default ?? '', roots, place);
    return value === undefined ? undefined : fromValue(field, value, run);
  });
}

async function withNumber(
  run: Run,
  document: Document,
  field: Field & { type: 'sequence' },
): Promise<Document> {
  if (run.host.blindSpots || typeof document.fields[field.name] === 'number') return document;
  const sequence = `${document.type}.${field.name}`;
  const number = await run.workspace.nextNumber(sequence, field.start, document.id);
  return withValue(document, field.name, number);
}

function inputsDiffer(formula: Formula, before: Document, after: Document): boolean {
  const differs = (name: string): boolean => before.fields[name] !== after.fields[name];
  if (formula.field.parent && differs(formula.field.parent)) return true;
  return formula.reads.some(({ path, through }) => {
    if (path === 'status' && through.length === 0) return before.status !== after.status;
    return path.startsWith('_') || differs((through[0] ?? path).split('.')[0] ?? path);
  });
}

/** A formula with no result, as after a division by zero, is empty: it must not block the save. */
async function computed(run: Run, formula: Formula, roots: Roots): Promise<Json | undefined> {
  try {
    const value = await run.evaluateIfKnown(formula.source, roots, formula.field.label);
    return value === undefined ? undefined : fromValue(formula.field, value, run);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

function isRelated(member: string): boolean {
  return member.startsWith('related:');
}

async function withRelatedMembers(
  run: Run,
  type: DocumentType,
  document: Document,
): Promise<Document> {
  // The walk may come back to this document, whose new values are not in the buffer yet.
  const load = async (id: string): Promise<Document | null> =>
    id === document.id ? document : run.workspace.load(id);
  // A device keeps what the server told it, and adds what it can see for itself.
  let members = run.host.blindSpots ? document.members : undefined;
  for (const group of type.definition.accessGroups) {
    for (const member of group.members) {
      if (!isRelated(member)) continue;
      const principals = await principalsThrough(member, document, {
        app: run.app,
        load,
        visited: new Set(),
      });
      if (principals.length > 0) {
        members = { ...members, [member]: [...new Set(principals)].sort() };
      }
    }
  }
  const isSame = sameValue(members as Json | undefined, document.members as Json | undefined);
  return isSame ? document : { ...document, members };
}

interface Walk {
  readonly app: App;
  readonly visited: Set<string>;
  load(id: string): Promise<Document | null>;
}

/** Walks the references afresh: in a circle, stored members would keep each other alive. */
async function principalsThrough(
  member: string,
  document: Document,
  walk: Walk,
): Promise<readonly string[]> {
  const parsed = parseMember(member);
  if (parsed?.kind !== 'related') return principalsOfMember(member, document);
  const id = document.fields[parsed.field];
  if (typeof id !== 'string' || walk.visited.has(`${id} ${parsed.accessGroup}`)) return [];
  walk.visited.add(`${id} ${parsed.accessGroup}`);

  const related = await walk.load(id);
  const group = related && walk.app.types.get(related.type)?.accessGroups.get(parsed.accessGroup);
  if (!related || !group) return [];
  const principals: string[] = [];
  for (const inner of group.members) {
    principals.push(...(await principalsThrough(inner, related, walk)));
  }
  return principals;
}
