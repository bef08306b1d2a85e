import type { Completion, CompletionSource } from '@codemirror/autocomplete';
import type { DocumentType } from '#shared/model/app';

/** What `docket` has: each member's arguments, if it is a method, and what it is for. */
export const MEMBERS: Readonly<Record<string, readonly [takes: string, summary: string]>> = {
  document: ['', 'The running document. Its values are in `fields`.'],
  user: ['', 'The acting user: name, displayName, email, groups and admin.'],
  parameters: ['', 'What the rule gave this script.'],
  variables: ['', 'What earlier rules have set.'],
  item: ['', 'In a pipeline, the item.'],
  event: ['', 'The info of the event that started the action.'],
  change: ['', 'In a trigger: crud, old, new and audit.'],
  getDocument: ['(id)', 'Await one document, or null.'],
  query: ['(type, { filter, values, sort, limit })', 'Await the documents that a filter selects.'],
  createDocument: ['(type, fields)', 'Await a new document.'],
  updateDocument: ['(id, fields)', 'Await a change to a document.'],
  deleteDocument: ['(id)', 'Await the deletion of a document.'],
  setField: ['(field, value)', 'Sets a field of the running document.'],
  setVariable: ['(name, value)', 'Keeps a value for later rules.'],
  emitEvent: ['(type, info, { delayInTransaction })', 'Starts the actions that listen for it.'],
  restCall: ['({ method, url, headers, body })', "Await another system's answer."],
  secret: ['(name)', 'The value of a secret.'],
  log: ['(...values)', 'Adds a line to the trace.'],
  fail: ['(message)', 'Fails the run, and tells the user why.'],
};

export interface ScriptSituation {
  readonly type?: DocumentType;
  readonly parameters: readonly string[];
  readonly variables: readonly string[];
}

function membersOf(path: string, { type, parameters, variables }: ScriptSituation): Completion[] {
  const named = (names: readonly string[]): Completion[] => names.map((label) => ({ label }));
  switch (path) {
    case '':
      return named(['docket']);
    case 'docket.':
      return Object.entries(MEMBERS).map(([label, [detail, info]]) => ({ label, detail, info }));
    case 'docket.parameters.':
      return named(parameters);
    case 'docket.variables.':
      return named(variables);
    case 'docket.user.':
      return named(['name', 'displayName', 'email', 'groups', 'admin']);
    case 'docket.document.':
      return named(['fields', 'id', 'type', 'status', 'createdBy', 'createdAt', 'updatedAt']);
    case 'docket.document.fields.':
      return [...(type?.fields.values() ?? [])].map((it) => ({ label: it.name, detail: it.label }));
    default:
      return [];
  }
}

export function docketCompletion(situation: () => ScriptSituation): CompletionSource {
  return (context) => {
    const typed = context.matchBefore(/[\w.]+/);
    if (!typed) return null;
    const path = typed.text.replace(/\w*$/, '');
    const options = membersOf(path, situation());
    return { from: typed.from + path.length, options, validFor: /^\w*$/ };
  };
}
