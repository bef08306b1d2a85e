import type { Context } from '../engine/context';
import { DocumentValue, toPlainJson, type Value } from '../expressions/values';
import type { Document, Json, Values } from '../model/document';

/** A document as a script gets it. */
export function scriptForm({ members, comments, ...document }: Document): Json {
  return document;
}

function variableForm(held: unknown): Json {
  if (held instanceof DocumentValue) return scriptForm(held.document);
  return Array.isArray(held) ? held.map(variableForm) : toPlainJson((held ?? null) as Value);
}

export function variablesOf(context: Context, names: Iterable<string>): Values {
  const entries = [...names].map((name) => [name, variableForm(context.variables.get(name))]);
  return Object.fromEntries(entries);
}

/** The properties of `docket` that come from the running rule's surroundings. */
export const FACTS: Readonly<Record<string, (context: Context) => Json>> = {
  document: (context) => (context.subject.document ? scriptForm(context.document) : null),

  user({ user: { username, displayName, email, groups, admin } }) {
    return { name: username, displayName, email, groups: [...groups], admin };
  },

  variables: (context) => variablesOf(context, context.variables.keys()),

  event: ({ subject }) => subject.event ?? null,

  item: ({ subject }) => subject.job?.item ?? null,

  change(context) {
    const { change } = context.subject;
    if (!change) return null;
    const { crud, audit, old } = change;
    return { crud, audit, old: scriptForm(old), new: scriptForm(change.new ?? context.document) };
  },
};
