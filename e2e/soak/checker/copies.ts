import { byId, differences, groupBy, miscounts } from './compare';
import { viewOf } from './model';

/** Each device holds just what its user may see, and that user's inbox. */
export function checkCopies({ stored, copies }) {
  const inboxes = groupBy(stored.inbox, ({ username }) => username);
  return [...groupBy(copies, ({ username }) => username)].flatMap(([username, own]) => {
    const visible = stored.documents.filter((document) => viewOf(username, document));
    const due = byId(visible.map((it) => ({ ...it, fields: viewOf(username, it) })));
    const entries = (inboxes.get(username) ?? []).map(({ id }) => id);
    return own.flatMap(({ name, documents, inbox }) => [
      ...differences(byId(documents), due).map((it) => `G7: ${name} has ${it}`),
      ...miscounts(inbox, entries).map((it) => `G7: the inbox of ${name} has ${it}`),
    ]);
  });
}
