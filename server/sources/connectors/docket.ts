import { bindFilter } from '#shared/filters/bind';
import { typeNamed } from '#shared/model/app';
import type { ConnectorOf } from '#shared/model/connectors';
import type { Document } from '#shared/model/document';
import type { Core } from '../../core';
import { queryPage, type Position } from '../../store/queries';
import { timestamp } from '../../timestamp';
import type { Found, Lister, Surroundings } from './connector';
import { pagesOf } from './http';

const PAGE_SIZE = 200;

type Settings = ConnectorOf<'docket'>;
type Listed = Pick<Document, 'id' | 'status' | 'fields'>;

/** An item has no version, so that a change which is undone again is no change. */
export const listDocuments: Lister<'docket'> = async function* (settings, around) {
  const pages = settings.url ? theirPages(settings, around) : ownPages(settings, around.core);
  for await (const documents of pages) {
    yield documents.map(({ id, status, fields }): Found => ({
      item: { ...fields, _id: id, _status: status },
    }));
  }
};

async function* theirPages(
  { url = '', secret, type, filter }: Settings,
  around: Surroundings,
): AsyncIterable<readonly Listed[]> {
  const server = (await around.render(url, 'url')).replace(/\/+$/, '');
  const token = await around.render(`{{SECRET[${JSON.stringify(secret)}]}}`, 'header');
  const query = new URLSearchParams({ limit: String(PAGE_SIZE), ...(filter && { filter }) });
  const first = {
    method: 'GET',
    url: `${server}/api/documents/${encodeURIComponent(type)}?${query}`,
    headers: { authorization: `Bearer ${token}` },
  } as const;
  const paging = { paging: 'cursor', items: 'documents', next: 'next', firstPage: 1 } as const;
  for await (const documents of pagesOf(first, paging, around)) {
    yield documents as unknown as Listed[];
  }
}

async function* ownPages(settings: Settings, core: Core): AsyncIterable<readonly Listed[]> {
  const { app } = core.committer.config;
  const type = typeNamed(app, settings.type);
  const now = timestamp(core);
  const scope = { types: app.types, timezone: app.timezone, now };
  const filter = bindFilter(settings.filter ?? '', type, scope);
  const query = { type: type.name, filter, sorts: [], limit: PAGE_SIZE };
  let position: Position | undefined;
  do {
    const page = await queryPage(core.searches.patientReader, query, position);
    yield page.documents;
    position = page.end;
  } while (position);
}
