import * as z from 'zod';
import type { Context } from '../engine/context';
import {
  assignFields,
  createDocument,
  deleteDocument,
  readDocument,
  selectDocuments,
  updateDocument,
} from '../engine/documents';
import { emitEvent } from '../engine/effects';
import { Decimal } from '../expressions/numbers';
import type { Value } from '../expressions/values';
import { fromValue } from '../fields/convert';
import { isDerived } from '../fields/field';
import { bindFilter } from '../filters/bind';
import { typeNamed, type DocumentType } from '../model/app';
import { values } from '../model/command';
import type { Document, Json, Values } from '../model/document';
import { Refusal } from '../model/problem';
import { eventType, variableName } from '../model/settings';
import { callSettings, makeCall } from '../rules/rest-call';
import { scriptForm } from './facts';

/** One execution of a script. `site` tells its effects from those of other rules, in the journal. */
export interface Caller {
  readonly context: Context;
  readonly site: string;
}

type Method = (caller: Caller, inputs: readonly Json[]) => Promise<Json | undefined>;

/** Names a method's arguments, in their order, so that a wrong one can be pointed at. */
function method<Shape extends z.ZodRawShape>(
  shape: Shape,
  work: (caller: Caller, given: z.output<z.ZodObject<Shape>>) => unknown,
): Method {
  const schema = z.object(shape);
  return async (caller, inputs) => {
    const named = Object.keys(shape).map((name, index) => [name, inputs[index] ?? undefined]);
    const { data, error } = schema.safeParse(Object.fromEntries(named));
    if (!error) return (await work(caller, data)) as Json | undefined;
    const faults = error.issues.map(({ path, message }) => `${path.join('.')}: ${message}.`);
    throw misuse(caller.context, faults.join(' '));
  };
}

function misuse({ place }: Context, detail: string): Refusal {
  return new Refusal('failed', `${place} failed.`, { detail });
}

const text = z.string();
const json = z.custom<Json>().default(null);

const selection = z.strictObject({
  filter: text.default(''),
  values: values.default({}),
  sort: text.optional(),
  limit: z.int().positive().optional(),
});

const timing = z.strictObject({ delayInTransaction: z.boolean().default(false) });

const call = callSettings.extend({ body: json });

/** The methods of `docket`. */
export const METHODS: Readonly<Record<string, Method>> = {
  getDocument: method({ id: text }, async ({ context }, { id }) => {
    const document = await readDocument(context, id);
    return document ? scriptForm(document) : null;
  }),

  query: method({ type: text, options: selection.prefault({}) }, async ({ context }, given) => {
    const { filter, values, sort, limit } = given.options;
    const type = typeNamed(context.run.app, given.type);
    const variables = new Map([...context.variables, ...Object.entries(values)]);
    const where = await context.compute((it) => bindFilter(filter, type, { ...it, variables }));
    const documents = await selectDocuments(context, { type: type.name, where, sort, limit });
    return documents.map(scriptForm);
  }),

  createDocument: method({ type: text, fields: values.default({}) }, async ({ context }, given) => {
    const type = typeNamed(context.run.app, given.type);
    return scriptForm(await createDocument(context, type, await fit(context, type, given.fields)));
  }),

  updateDocument: method({ id: text, fields: values }, async ({ context }, { id, fields }) => {
    const type = context.run.typeOf(await existing(context, id));
    await updateDocument(context, id, await fit(context, type, fields));
    const document = await readDocument(context, id);
    return document ? scriptForm(document) : null;
  }),

  deleteDocument: method({ id: text }, async ({ context }, { id }) => {
    await existing(context, id);
    await deleteDocument(context, id);
  }),

  setField: method({ field: text, value: json }, async ({ context }, { field, value }) => {
    const type = context.run.typeOf(context.document);
    await assignFields(context, await fit(context, type, { [field]: value }));
  }),

  setVariable: method({ name: variableName, value: json }, ({ context }, { name, value }) => {
    context.variables.set(name, value);
  }),

  emitEvent: method(
    { eventType, info: values.default({}), options: timing.prefault({}) },
    ({ context, site }, { options, ...event }) => {
      emitEvent(context, [site, event.eventType], { ...event, ...options });
    },
  ),

  restCall: method({ request: call }, ({ context, site }, { request: { body, ...rest } }) => {
    const asText = typeof body === 'string' ? body : JSON.stringify(body);
    const settings = { ...rest, body: body === null ? undefined : asText };
    // A script's texts are no templates.
    return makeCall(context, [site], settings, (source) => source);
  }),

  secret: method({ name: text }, ({ context }, { name }) =>
    context.compute((scope) => scope.secret?.(name)),
  ),

  log: method({ text }, ({ context }, given) => context.run.trace?.note('log', given.text)),

  fail: method({ message: text.min(1) }, (_caller, { message }) => {
    throw new Refusal('failed', message);
  }),
};

async function existing(context: Context, id: string): Promise<Document> {
  const document = await readDocument(context, id);
  if (!document) throw misuse(context, `There is no document with the id "${id}".`);
  return document;
}

/** As with the result of an expression, a number is rounded to its field's scale. */
function fit(context: Context, type: DocumentType, given: Values): Promise<Values> {
  const entries = Object.entries(given).map(([name, value]) => {
    const field = type.fields.get(name);
    if (!field) throw misuse(context, `${type.label} has no field named "${name}".`);
    if (isDerived(field)) throw misuse(context, `${field.label} is filled in automatically.`);
    return [field, (typeof value === 'number' ? new Decimal(value) : value) as Value] as const;
  });
  return context.compute(() =>
    Object.fromEntries(
      entries.map(([field, it]) => [field.name, fromValue(field, it, context.parsing)]),
    ),
  );
}
