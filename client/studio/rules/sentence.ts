import type { JsonObject } from '#shared/draft/cells';
import { textAt, valueAt } from '#shared/draft/read';
import type { App, DocumentType } from '#shared/model/app';
import { isRecord } from '#shared/model/document';
import { labelOf } from '#shared/model/names';
import { translate } from '../../language/translate.svelte';
import { ownControls, typeOf } from './catalogue';
import type { Control } from './controls';
import { optionsFor } from './options';

export interface Part {
  readonly text: string;
  readonly isValue?: boolean;
}

/**
 * `{key}` is a setting, and a stretch in `[ ]` is left out while its setting is empty. A rule that
 * is not here reads as its label and its first settings.
 */
const PHRASES: Readonly<Record<string, string>> = /* text */ {
  setField: 'Set {field} to {value}',
  setVariable: 'Keep {value} as {name}',
  createDocument: 'Create {type}[ with {fields}][, as {as}]',
  updateDocuments: 'Set {fields} on each {type}[ where {filter}]',
  deleteDocuments: 'Delete each {type}[ where {filter}]',
  upsertDocument: 'Create or update {type} by its {key}',
  query: 'Find each {type}[ where {filter}], as {as}',
  saveDocument: 'Save the document',
  deleteDocument: 'Delete the document',
  if: 'If {condition}',
  choice: 'Choose by {value}',
  loop: 'For each of {over}',
  namedRule: '{name}',
  terminate: 'Stop with {outcome}[: {message}]',
  veto: 'Refuse the change[: {message}]',
  showNotification: 'Show {message}',
  confirmDialog: 'Ask {message}',
  goToUrl: 'Go to {url}',
  runAction: 'Run the action {action}[ on each {type}][ where {filter}]',
  runProcess: 'Run the process {process}',
  startCrawl: 'Crawl the source {source}',
  executeScript: 'Execute a script[, as {as}]',
  runScript: 'Run the script {script}',
  emitEvent: 'Emit the event {eventType}',
  postComment: 'Comment {message}',
  sendEmail: 'Email[ {template}][ {subject}][ to {to}]',
  sendSms: 'Text {message} to {to}',
  sendMessage: 'Send {message} to {to}',
  sendPushNotification: 'Push {title} to {to}',
  restCall: 'Call[ {method}] {url}',
  sql: 'Run {statement} on {connection}',
  addUserToGroup: 'Add {user} to {group}',
  removeUserFromGroup: 'Remove {user} from {group}',
  setPassword: 'Set the password of {user}',
  saveUser: 'Create or update the user {username}',
  setItem: 'Set {fields} on the item',
  createSubJobs: 'Split into a sub job for each of {over}',
  publishToDocuments: 'Publish to {type} by its {key}',
  publishToHttp: 'Publish to {url}',
  publishToFile: 'Publish to the file {name}',
};

/** Fields by their labels, for reading only. */
export function readable(source: string, type: DocumentType | undefined): string {
  return source
    .replace(/(?:\[\*\])?\.(?=(F|L|REF|DOC)\[")/g, ' › ')
    .replace(/\b(?:F|L|REF|DOC)\["(\w+)"\]/g, (_path, name: string) =>
      labelOf(type?.fields.get(name) ?? { name }),
    )
    .replace(/\bITEM\["([^"]+)"\]/g, 'Item › $1')
    .replace(/\bV\["([\w-]+)"\]/g, '$1')
    .replace(/\s+/g, ' ');
}

/** Its label, or else its sentence. */
export function titleOf(rule: JsonObject, app: App, type?: DocumentType): string {
  const parts = sentenceOf(rule, app, type);
  return textAt(rule, 'label') || parts.map(({ text }) => text).join('');
}

export function sentenceOf(rule: JsonObject, app: App, type: DocumentType | undefined): Part[] {
  const controls = ownControls(rule);

  function shown(control: Control | undefined): string {
    if (!control) return '';
    const value = valueAt(rule, control.key) ?? (control.kind === 'select' ? control.fallback : '');
    const options = optionsFor(control, rule, app, type);
    const named = (text: string): string =>
      options?.find((it) => it.value === text)?.label ?? readable(text, type);
    if (isRecord(value)) return Object.keys(value).map(named).join(', ');
    return ['string', 'number', 'boolean'].includes(typeof value) ? named(String(value)) : '';
  }

  const valueOf = (key: string): string => shown(controls.find((it) => it.key === key));
  const first = controls.filter(({ isRequired }) => isRequired).slice(0, 2);
  const label = translate(typeOf(rule)?.label) ?? `Unknown rule "${textAt(rule, 'rule')}"`;
  const phrase =
    PHRASES[textAt(rule, 'rule')] ?? label + first.map(({ key }) => `[ {${key}}]`).join('');
  return phrase
    .replace(/\[(.*?\{(\w+)\}.*?)\]/g, (_all, inside: string, key: string) =>
      valueOf(key) ? inside : '',
    )
    .split(/\{(\w+)\}/)
    .map((text, index) => (index % 2 ? { text: valueOf(text) || '…', isValue: true } : { text }))
    .filter(({ text }) => text !== '');
}
