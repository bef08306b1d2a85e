import { ALL } from '#shared/filters/filter';
import type { App } from '#shared/model/app';
import { Refusal } from '#shared/model/problem';
import type { Connection } from '../store/database';
import { countByStatus, findTwins } from '../store/queries';
import type { Published } from './config';
import { fieldsRetyped } from './ledger';

// Why the stored documents may keep an app from being published.

export async function refuseStranding(sql: Connection, previous: App, app: App): Promise<void> {
  for (const name of previous.types.keys()) {
    const type = app.types.get(name);
    const replaced = [...(type?.statuses.values() ?? [])].flatMap((status) => status.replaces);
    for (const [status, count] of await countByStatus(sql, name, ALL)) {
      if (type?.statuses.has(status) || replaced.includes(status)) continue;
      const documents = count === 1 ? '1 document' : `${count} documents`;
      const message = type
        ? `The status "${status}" of ${name} holds ${documents}. Name its replacement: add "replaces": ["${status}"] to the status that they should move to.`
        : `The type "${name}" cannot be removed while it has documents: "${status}" holds ${documents}.`;
      throw new Refusal('conflict', message, { field: `types.${name}` });
    }
  }
}

/** To be asked once the documents have been fitted: two texts can come to be one number. */
export async function refuseDuplicates(
  sql: Connection,
  previous: Published,
  app: App,
): Promise<void> {
  for (const type of app.types.values()) {
    const before = previous.app.types.get(type.name)?.fields;
    const retyped = fieldsRetyped(previous.ledger, type);
    for (const field of type.fields.values()) {
      if (!field.unique || (before?.get(field.name)?.unique && !retyped.includes(field))) continue;
      const twins = await findTwins(sql, type.name, { field: field.name, kind: field.kind });
      if (!twins) continue;
      const message = `${type.name}.${field.name} cannot be unique, because the documents ${twins.first} and ${twins.last} have the same value.`;
      throw new Refusal('conflict', message, { field: `types.${type.name}` });
    }
  }
}
