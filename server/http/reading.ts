import { maskDocument } from '#shared/access/mask';
import { rightsOn } from '#shared/access/rights';
import { notFound } from '#shared/engine/execute';
import { typeNamed, type App, type DocumentType } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import type { User } from '#shared/model/user';
import type { Core } from '../core';
import { findDocument } from '../store/documents';

export type RestDocument = Pick<Document, 'id' | 'type' | 'status' | 'version' | 'fields'>;

/** One user's look at one type, under one version of the app. */
export interface Reading {
  readonly app: App;
  readonly type: DocumentType;
  readonly user: User;
}

export async function readingOf({ committer }: Core, user: User, name: string): Promise<Reading> {
  // Another process may have published the type a moment ago.
  if (!committer.config.app.types.has(name)) await committer.poll();
  const { app } = committer.config;
  return { app, type: typeNamed(app, name), user };
}

/** Every stored document that leaves over REST passes through here (G6). */
export function visibleTo(app: App, user: User, document?: Document): Document | undefined {
  const rights = document && rightsOn(app, user, document);
  return rights && maskDocument(typeNamed(app, document.type), user, rights.view, document);
}

/** One answer for what is missing and what is hidden (G6). */
export async function readDocument(core: Core, reading: Reading, id: string): Promise<Document> {
  const { app, type, user } = reading;
  const document = visibleTo(app, user, await findDocument(core.database.reader, id));
  if (document?.type !== type.name) throw notFound(type);
  return document;
}

/** Takes a document that is already masked. */
export function restForm(masked: Document, withMeta = false): RestDocument {
  const { id, type, status, version, fields } = masked;
  return withMeta ? masked : { id, type, status, version, fields };
}
