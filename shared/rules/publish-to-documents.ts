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
import { jobIn } from '../engine/job';
import { namesakesIn } from '../engine/publishers';
import { DocumentValue } from '../expressions/values';
import { typeNamed, type DocumentType } from '../model/app';
import { pick, sameValue } from '../model/change';
import type { Document, Values } from '../model/document';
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
    const find = (item?: Values): Promise<Document | undefined> =>
      documentOf(context, type, rule.key, sources[rule.key], item);
    if (job.isDeletion) {
      const found = rule.keepDeleted ? undefined : await find(job.item);
      return found && letGo(context, found.id);
    }

    if (sources[rule.key] === undefined) {
      throw new Refusal(
        'failed',
        `The item has no value named "${rule.key}" for its document's key.`,
      );
    }
    const values = await evaluateFields(context, type, sources);
    const found =
      (await findByKey(context, type, rule.key, values)) ??
      // An item may have kept its own key, and changed the value that its document goes by.
      (await unlessWanted(context, await find(job.start.previous)));
    const base = rule.keepEdits ? await baseOf(context, type, sources) : undefined;
    if (!found && base && sameValue(base[rule.key], values[rule.key])) return;
    if (found) {
      await updateDocument(context, found.id, base ? unedited(found, base, values) : values);
    }
    const { id } = found ?? (await createDocument(context, type, values));
    job.harvest.targets.add(id);
    const document = rule.as && (await readDocument(context, id));
    if (rule.as && document) context.variables.set(rule.as, new DocumentValue(document));
  },
});

async function letGo(context: Context, id: string): Promise<void> {
  const { harvest } = jobIn(context);
  // The listing is still under way, so it is too early to tell who else wants it.
  if (harvest.turn?.action === 'update') harvest.released.add(id);
  else if (!(await harvest.isWanted(id))) await deleteDocument(context, id);
}

async function unlessWanted(context: Context, found?: Document): Promise<Document | undefined> {
  return found && (await jobIn(context).harvest.isWanted(found.id)) ? undefined : found;
}

async function documentOf(
  context: Context,
  type: DocumentType,
  key: string,
  source: string | undefined,
  item: Values | undefined,
): Promise<Document | undefined> {
  if (!item || source === undefined) return undefined;
  const values = await context.withItem(item, () =>
    evaluateFields(context, type, { [key]: source }),
  );
  return values[key] === null ? undefined : findByKey(context, type, key, values);
}

/** The values that the item gave the last time. */
async function baseOf(
  context: Context,
  type: DocumentType,
  sources: Readonly<Record<string, string>>,
): Promise<Values> {
  const { previous } = jobIn(context).start;
  return previous ? context.withItem(previous, () => evaluateFields(context, type, sources)) : {};
}

function unedited({ fields }: Document, base: Values, values: Values): Values {
  const names = Object.keys(values).filter((name) => sameValue(fields[name], base[name]));
  return pick(values, names);
}
