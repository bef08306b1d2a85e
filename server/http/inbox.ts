import { setImmediate as nextTurn } from 'node:timers/promises';
import { maskChanges, maskClash } from '#shared/access/mask';
import { rightsOn } from '#shared/access/rights';
import { editsOf, keepPaths } from '#shared/engine/settle';
import { typeNamed, type App } from '#shared/model/app';
import { pick } from '#shared/model/change';
import type { Command } from '#shared/model/command';
import type { Document } from '#shared/model/document';
import type { InboxEntry } from '#shared/model/inbox';
import { Refusal, type Problem } from '#shared/model/problem';
import type { User } from '#shared/model/user';
import type { Result } from '../commit/commands';
import { maySettle } from '../commit/inbox';
import type { Plan } from '../commit/plans';
import type { Core } from '../core';
import { findDocument } from '../store/documents';
import { findEntry, openEntries } from '../store/inbox';
import { PAGE_BYTES } from '../store/sizes';
import { planRequest } from './commands';
import type { Answer } from './errors';
import { restForm, visibleTo } from './reading';
import type { Identity } from './writes';

export type OpenEntry = InboxEntry & { readonly document?: Document };

/** As these are settled, later ones come into view. */
const MAX_LISTED = 500;

/** Other users' entries that this one may settle, oldest first. A user's own come by sync. */
export async function entriesFor(core: Core, user: User): Promise<OpenEntry[]> {
  const { reader } = core.database;
  const { app } = core.committer.config;
  const entries: OpenEntry[] = [];
  let bytes = 0;
  for (let after: number | undefined = 0; after !== undefined; await nextTurn()) {
    const { records, next } = await openEntries(reader, after);
    for (const { entry } of records) {
      if (entry.user === user.username) continue;
      const document = await findDocument(reader, entry.command.document);
      if (!maySettle(app, user, entry, document)) continue;
      const masked = user.admin ? entry : maskEntry(app, user, entry, document as Document);
      const shown = { ...masked, document: visibleTo(app, user, document) };
      bytes += JSON.stringify(shown).length;
      if (entries.push(shown) === MAX_LISTED || bytes > PAGE_BYTES) return entries;
    }
    after = next;
  }
  return entries;
}

/** An entry was worded for its author, who may see things that this reader may not (G6). */
function maskEntry(app: App, user: User, entry: InboxEntry, document: Document): InboxEntry {
  const type = typeNamed(app, document.type);
  const view = rightsOn(app, user, document)?.view ?? new Set();
  const { title, base, ...command } = entry.command;
  const clashes = entry.clashes.filter(({ field, column }) =>
    view.has(column ? `${field}.${column}` : field),
  );
  return {
    ...entry,
    command: { ...command, base: base && keepPaths(type, base, ({ path }) => view.has(path)) },
    problem: entry.problem && maskProblem(view, entry.problem),
    clashes: clashes.map((clash) => maskClash(view, clash)),
  };
}

function maskProblem(view: ReadonlySet<string>, problem: Problem): Problem {
  const changes = problem.changes?.flatMap((change) =>
    maskChanges(view, [change]).map((masked) => ({ ...masked, by: change.by })),
  );
  const namesHidden =
    changes?.length !== problem.changes?.length ||
    (problem.field !== undefined && !view.has(problem.field));
  if (!namesHidden && !problem.question) return { ...problem, changes };
  return { code: problem.code, message: 'The server did not accept this change.', changes };
}

export function planSettling(
  core: Core,
  user: User,
  id: string,
  choice: 'apply' | 'discard',
  identity?: Identity,
): Plan<Answer> {
  return async (view) => {
    const { app } = view.config;
    const record = await view.read(
      (sql) => findEntry(sql, id),
      (found) => found?.seq,
    );
    const stored = record && (await view.document(record.entry.command.document));
    if (!record || !maySettle(app, user, record.entry, stored)) {
      throw new Refusal('not_found', 'There is no such entry for you to settle.');
    }
    if (record.settledBy !== null) throw new Refusal('conflict', 'This has already been settled.');

    const { entry } = record;
    const { type, document } = entry.command;
    const change =
      choice === 'apply' ? changeFor(app, entry, visibleTo(app, user, stored)) : { kind: choice };
    const command = { type, document, ...change, supersedes: id };
    const bodyOf = (result: Result): unknown => ({
      document: choice === 'apply' && result.document ? restForm(result.document) : null,
    });
    return planRequest(core, user, command, bodyOf, identity)(view);
  };
}

/** Only the values are applied. An action is for someone to run who has looked at the result. */
function changeFor(
  app: App,
  entry: InboxEntry,
  current: Document | undefined,
): Pick<Command, 'kind' | 'fields' | 'base'> {
  const type = typeNamed(app, entry.command.type);
  if (entry.command.kind === 'create' && entry.problem) {
    return { kind: 'create', fields: keepPaths(type, entry.command.fields ?? {}, () => true) };
  }
  const { fields, base } = editsOf(type, entry, current?.fields ?? {});
  const names = Object.keys(fields);
  if (names.length === 0) {
    throw new Refusal('invalid', 'This entry holds no values to apply. It can only be discarded.');
  }
  return { kind: 'edit', fields, base: pick(base, names) };
}
