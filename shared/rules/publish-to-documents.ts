import * as z from 'zod';
import type { Context } from '../engine/context';
import {
  createDocument,
  deleteDocument,
  evaluateFields,
  findByKey,
  readDocument,
  updateDocument,
} from '../engine/documents';
import { jobIn, type Harvest } from '../engine/job';
import { namesakesIn } from '../engine/publishers';
import { DocumentValue } from '../expressions/values';
import { typeNamed, type DocumentType } from '../model/app';
import { pick, sameValue } from '../model/change';
import type { Document, Values } from '../model/document';
import { publisherName, type Published } from '../model/job';
import { Refusal } from '../model/problem';
import { assignments, typeName, variableName } from '../model/settings';
import { defineRule } from './rule';

export const publishToDocuments = defineRule({
  label: 'Publish to Documents',
  category: 'Publishers',
  summary: 'Keeps a document in step with the item: it is created, updated and deleted with it.',
  places: ['pipeline'],
  settings: {
    type: typeName.describe('The type of the document.'),
    key: z.string().describe('The field that identifies it.'),
    fields: assignments
      .default({})
      .describe(
        "The values to set. With none, each field takes the item's value of its name or label.",
      ),
    keepEdits: z
      .boolean()
      .default(false)
      .describe('Leaves alone a field or a document that has been edited or deleted here since.'),
    keepDeleted: z.boolean().default(false).describe('Keeps the document when its item is gone.'),
    as: variableName.optional().describe('The variable that gets the document.'),
  },
  onDevice: () => 'stop',
  publisher: publisherOf,
  causes: ({ type, fields }) => [
    ['create', type],
    ['update', type, ...Object.keys(fields)],
  ],
  check({ type, key, fields }, checker) {
    const named = Object.keys(fields);
    const all = checker.app.types.get(type)?.fields.keys() ?? [key];
    if (named.length > 0) checker.at('key').knows('field in `fields`', key, named);
    else checker.at('key').knows('field', key, all);
  },
  async run(rule, context) {
    const job = jobIn(context);
    const type = typeNamed(context.run.app, rule.type);
    const hasFields = Object.keys(rule.fields).length > 0;
    const sources = hasFields ? rule.fields : namesakesIn(type, job.item);
    const publisher = publisherOf(rule);
    const before = job.publishedBefore(publisher);
    const keyed = { type, key: rule.key, source: sources[rule.key] };
    if (job.isDeletion) return rule.keepDeleted ? undefined : letGo(context, keyed, before);

    const { found, isDeletedHere } = await seek(context, keyed, before ?? {});
    if (isDeletedHere && rule.keepEdits) return;
    // Even if the item now fails, its document is not to go with an item that it replaces.
    if (found) job.harvest.targets.add(found.id);
    const values = await evaluateFields(context, type, sources);
    const base = rule.keepEdits ? await givenTo(job.harvest, found) : undefined;
    if (found) {
      const changes = base ? unedited(found, base, values) : values;
      await updateDocument(context, found.id, changes);
    }
    const { id } = found ?? (await createDocument(context, type, values));

    // In a loop the first turn releases all, and the later ones take theirs back.
    if (before && !rule.keepDeleted && !job.hasPublished(publisher)) {
      for (const former of Object.keys(before)) if (former !== id) await release(context, former);
    }
    job.notePublished(publisher, id, pick(values, [rule.key]));
    if (base) job.harvest.given.set(id, context.run.secrets.conceal({ ...base, ...values }));
    const document = rule.as && (await readDocument(context, id));
    if (rule.as && document) context.variables.set(rule.as, new DocumentValue(document));
  },
});

function publisherOf({ type, key, fields }: { type: string; key: string; fields: Values }): string {
  return publisherName(['document', type], `${key} ${fields[key] ?? ''}`);
}

/** How an item names its document. `source` is the expression for the field `key`. */
interface Keyed {
  readonly type: DocumentType;
  readonly key: string;
  readonly source: string | undefined;
}

async function seek(
  context: Context,
  { type, key, source }: Keyed,
  before: Published,
): Promise<{ found?: Document; isDeletedHere?: boolean }> {
  if (source === undefined) {
    throw new Refusal('failed', `The item has no value named "${key}" for its document's key.`);
  }
  const values = await evaluateFields(context, type, { [key]: source });
  const ids = Object.keys(before);
  const own = ids.find((id) => sameValue(before[id]?.[key], values[key]));
  const found =
    (own && (await readDocument(context, own))) || (await findByKey(context, type, key, values));
  if (found || own) return { found, isDeletedHere: !found };

  // The item has kept its own key, and changed the value that its document goes by.
  const [only, other] = ids;
  const isFree = only && !other && !(await jobIn(context).harvest.isWanted(only));
  return { found: isFree ? await readDocument(context, only) : undefined };
}

async function letGo(context: Context, keyed: Keyed, before?: Published): Promise<void> {
  const { harvest } = jobIn(context);
  for (const id of before ? Object.keys(before) : await namedBy(context, keyed)) {
    // A sub job goes while the listing is under way, too early to tell who else wants its document.
    if (harvest.turn?.action === 'update') await release(context, id);
    else if (!(await harvest.isWanted(id))) await deleteDocument(context, id);
  }
}

async function release(context: Context, id: string): Promise<void> {
  if (await readDocument(context, id)) jobIn(context).harvest.released.add(id);
}

/** For a rule that did not publish the item, such as one that stands only in onDelete. */
async function namedBy(context: Context, { type, key, source }: Keyed): Promise<string[]> {
  const values = source ? await evaluateFields(context, type, { [key]: source }) : {};
  const found = (values[key] ?? null) !== null && (await findByKey(context, type, key, values));
  return found ? [found.id] : [];
}

async function givenTo({ given, turn }: Harvest, document?: Document): Promise<Values> {
  return (document && (given.get(document.id) ?? (await turn?.givenTo?.(document.id)))) ?? {};
}

/** `base` has the values that the source gave the last time. */
function unedited({ fields }: Document, base: Values, values: Values): Values {
  const names = Object.keys(values).filter((name) => sameValue(fields[name], base[name]));
  return pick(values, names);
}
