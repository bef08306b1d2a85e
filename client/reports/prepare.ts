import type { App } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import type { Format } from '#shared/reports/formats';
import { prepareReport } from '#shared/reports/lay-out';
import { assetsIn, photosIn, type Layout } from '#shared/reports/layout';
import type { PrintJob } from '#shared/reports/print';
import type { ReportTemplate } from '#shared/reports/template';
import { seenBy } from '#shared/reports/views';
import { fetchDocument } from '../field/server-documents';
import type { Replica } from '../replica/replica';

const INCOMPLETE = 'A related document was not at hand, so what comes from it is left out.';

export interface Subject {
  readonly report: ReportTemplate;
  readonly document: Document;
  /** The studio gives these two, for a draft and its mock documents. */
  readonly app?: App;
  find?(id: string): Document | undefined;
}

function isOnline({ connection }: Replica): boolean {
  return connection === 'online' || connection === 'syncing';
}

export async function layOutOnDevice(replica: Replica, subject: Subject): Promise<Layout> {
  const { report, document, app = replica.app, find = (id) => replica.document(id) } = subject;
  const { user } = replica;
  const seen = seenBy(app, [user], document);
  if (!seen) throw new Refusal('not_found', 'You can no longer see this document.');
  const clock = { now: new Date().toISOString(), timezone: app.timezone };
  const source = {
    ...seen,
    ...clock,
    app,
    user,
    person: (name: string) => replica.people.get(name),
  };

  let isComplete = true;
  const layout = await prepareReport(report, source, async (id) => {
    const related =
      find(id) ?? (await fromServer(replica, id).catch(() => void (isComplete = false)));
    return seenBy(app, [user], related);
  });
  return isComplete ? layout : { ...layout, warnings: [...layout.warnings, INCOMPLETE] };
}

/** Undefined if there is no such document for this user. Throws if that cannot be known now. */
async function fromServer(replica: Replica, id: string): Promise<Document | undefined> {
  const fields = [...replica.app.types.values()].flatMap(({ paths }) => [...paths.values()]);
  const targets = new Set(fields.flatMap((field) => (field.type === 'reference' ? field.to : [])));
  for (const type of [...targets].filter((it) => !replica.holdsAll(it))) {
    try {
      return await fetchDocument(type, id);
    } catch (error) {
      if (!(error instanceof Refusal && error.problem.code === 'not_found')) throw error;
    }
  }
  return undefined;
}

/** A file that cannot be had is left out, and the report then says so. */
export async function jobFor(replica: Replica, layout: Layout, format: Format): Promise<PrintJob> {
  const store = await replica.files();
  const files = new Map<string, Uint8Array>();
  for (const file of [...assetsIn(layout, format), ...photosIn(layout)]) {
    const opening = isOnline(replica) ? store.open(file) : store.find(file.hash);
    const content = await opening.catch(() => undefined);
    if (content) files.set(file.hash, new Uint8Array(await content.blob.arrayBuffer()));
  }
  return { layout, format, files };
}
