import type { Field } from '#shared/fields/field';
import type { App, DocumentType } from '#shared/model/app';
import type { Ledger } from '../store/apps';

function formOf(field: Field): string {
  return field.type === 'decimal' ? `decimal ${field.scale}` : field.type;
}

/** Entries are never dropped: a client id given to a second field would unmask the first. */
export function extendLedger(ledger: Ledger, app: App): Ledger {
  const extended = { ...ledger };
  for (const type of app.types.values()) {
    const entries = { ...ledger[type.name] };
    for (const field of type.paths.values()) {
      const clientId = entries[field.path]?.clientId ?? Object.keys(entries).length + 1;
      entries[field.path] = { clientId, form: formOf(field), version: app.version };
    }
    extended[type.name] = entries;
  }
  return extended;
}

/** The fields whose stored values, if any, are in another form than the type now wants. */
export function fieldsRetyped(ledger: Ledger, type: DocumentType): Field[] {
  return [...type.paths.values()].filter((field) => {
    const form = ledger[type.name]?.[field.path]?.form;
    return form !== undefined && form !== formOf(field);
  });
}
