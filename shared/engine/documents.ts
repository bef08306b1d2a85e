import { guardFor } from '../access/guard';
import { maskDocument } from '../access/mask';
import { mayCreate, rightsOn } from '../access/rights';
import { fromValue } from '../fields/convert';
import { bindFilter } from '../filters/bind';
import { and, equals, type Filter } from '../filters/filter';
import { parseSort } from '../filters/sort';
import { typeNamed, type DocumentType } from '../model/app';
import { changesBetween, linesById, pathsOf } from '../model/change';
import { linesOf, type Document, type Values } from '../model/document';
import { Refusal } from '../model/problem';
import type { Context } from './context';
import { Unknowable } from './host';
import { newDocument, save, stage, withValues } from './save';

// How rules and scripts reach documents. Under Run As, each of these keeps to that user's rights.

export interface Selection {
  readonly type: string;
  readonly filter?: string;
  /** A further condition, with its values already bound. */
  readonly where?: Filter;
  readonly sort?: string;
  readonly limit?: number;
}

export async function selectDocuments(context: Context, selection: Selection): Promise<Document[]> {
  const { run, subject } = context;
  const type = typeNamed(run.app, selection.type);
  const guard = subject.authority && guardFor(run.app, type, subject.authority);
  const most = run.limits.queryResults;
  const query = await context.compute((scope) => {
    const filter = and(bindFilter(selection.filter ?? '', type, scope), selection.where ?? and());
    const sorts = parseSort(selection.sort ?? '', type);
    return {
      type: type.name,
      filter: guard?.filter(filter) ?? filter,
      sorts: guard ? sorts.map(guard.sort) : sorts,
      limit: Math.min(selection.limit ?? Infinity, most + 1),
    };
  });
  if (run.host.blindSpots?.query(query)) throw new Unknowable();

  const documents = await run.workspace.query(query);
  if (documents.length > most) {
    throw new Refusal('failed', `${context.place} found more than the limit of ${most} documents.`);
  }
  // The server remembers each result until the commit, so a loop of queries must not be free (G12).
  run.countSteps(documents.length);
  run.trace?.note(selection.filter || type.pluralLabel, `${documents.length} found`);
  return documents.flatMap((document) => asSeen(context, document) ?? []);
}

/** The one document that has the value that `values` has in the field `key`. */
export async function findByKey(
  context: Context,
  type: DocumentType,
  key: string,
  values: Values,
): Promise<Document | undefined> {
  const [field, value = null] = [type.fields.get(key), values[key]];
  if (!field || value === null) throw new Refusal('failed', `${context.place} has an empty key.`);

  const where = equals({ field: field.name, kind: field.kind }, value);
  const [found, other] = await selectDocuments(context, { type: type.name, where, limit: 2 });
  if (other) throw new Refusal('failed', `${context.place} found two documents with its key.`);
  return found;
}

export async function readDocument(context: Context, id: string): Promise<Document | undefined> {
  const document = await context.run.workspace.load(id);
  return document ? asSeen(context, document) : undefined;
}

function asSeen(
  { run, subject: { authority } }: Context,
  document: Document,
): Document | undefined {
  if (!authority) return document;
  const rights = rightsOn(run.app, authority, document);
  return rights && maskDocument(run.typeOf(document), authority, rights.view, document);
}

/** Works out an expression for each of a type's fields named, in that field's stored form. */
export async function evaluateFields(
  context: Context,
  type: DocumentType,
  sources: Readonly<Record<string, string>>,
): Promise<Values> {
  const values: Values = {};
  for (const [name, source] of Object.entries(sources)) {
    const field = type.fields.get(name);
    if (field) values[name] = fromValue(field, await context.evaluate(source), context.parsing);
  }
  return values;
}

/** Changes the running document. The change is saved with it, later. */
export async function assignFields(context: Context, values: Values): Promise<void> {
  const { run, document } = context;
  if (!run.workspace.peek(document.id)) return;
  refuseUnauthorized(context, document, document.fields, values);
  Object.assign(context.assigned, values);
  await stage(run, withAssigned(run.typeOf(document), document, values));
}

export async function createDocument(
  context: Context,
  type: DocumentType,
  values: Values,
): Promise<Document> {
  const { run } = context;
  const { authority } = context.subject;
  if (authority && !mayCreate(type, authority)) throw unauthorized(context, `create ${type.label}`);
  let id = run.newDocumentId();
  // An earlier attempt that was not transactional may have left its documents behind.
  while (await run.host.isTaken(id)) id = run.newDocumentId();

  const blank = newDocument(run, type, id, (authority ?? context.user).username);
  await writing(context, id, async () => {
    refuseUnauthorized(context, await stage(run, withValues(blank, values)), {}, values);
  });
  return run.workspace.peek(id) ?? blank;
}

export async function updateDocument(context: Context, id: string, values: Values): Promise<void> {
  const { run } = context;
  const document = await run.workspace.load(id);
  if (!document) return;
  refuseUnauthorized(context, document, document.fields, values);
  if (id === context.subject.document?.id) Object.assign(context.assigned, values);
  await writing(context, id, () =>
    stage(run, withAssigned(run.typeOf(document), document, values)),
  );
}

/** A line that stays keeps the columns that a rule leaves out, or under Run As cannot see. */
function withAssigned(type: DocumentType, document: Document, values: Values): Document {
  const whole = { ...values };
  for (const [name, value] of Object.entries(values)) {
    if (!type.fields.get(name)?.columns || value === null) continue;
    const stored = linesById(linesOf(document.fields[name]));
    whole[name] = linesOf(value).map((line) => Object.assign({}, stored.get(line._id), line));
  }
  return withValues(document, whole);
}

export async function deleteDocument(context: Context, id: string): Promise<void> {
  const { run, subject } = context;
  const document = await run.workspace.load(id);
  if (!document) return;
  if (subject.authority && !rightsOn(run.app, subject.authority, document)?.delete) {
    throw unauthorized(context, `delete this ${run.typeOf(document).label}`);
  }
  await writing(context, id, () => run.workspace.put(id, null));
}

/** A change that cannot be saved must not stay behind for later rules to see. */
async function writing(context: Context, id: string, change: () => unknown): Promise<void> {
  const { workspace } = context.run;
  const savepoint = workspace.savepoint();
  try {
    await change();
    await save(context, id);
  } catch (error) {
    workspace.rollBack(savepoint);
    throw error;
  }
}

function refuseUnauthorized(
  context: Context,
  document: Document,
  before: Readonly<Values>,
  after: Values,
): void {
  const { run, subject } = context;
  if (!subject.authority) return;
  const type = run.typeOf(document);
  const editable = rightsOn(run.app, subject.authority, document)?.edit;
  for (const path of changesBetween(type.fields, before, after).flatMap(pathsOf)) {
    const field = type.paths.get(path);
    if (!field || field.computed !== undefined || editable?.has(path)) continue;
    throw unauthorized(context, `change ${field.label}`);
  }
}

function unauthorized({ place, subject }: Context, deed: string): Refusal {
  return new Refusal(
    'failed',
    `${place} runs as ${subject.authority?.username}, who may not ${deed}.`,
  );
}
