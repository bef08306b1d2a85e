import type { FileValue } from '../files/file';
import type { User } from '../model/user';
import { Refusal } from '../model/problem';
import { reportNamed } from '../reports/catalogue';
import { fileNameOf, FORMATS } from '../reports/formats';
import { prepareReport } from '../reports/lay-out';
import type { ReportOrder } from '../reports/settings';
import { readersOf, seenBy, type Readers } from '../reports/views';
import type { Context } from './context';
import { readFile, storeFile } from './files';

/** Prints the running document as it now stands. `field` is where the file is to be kept. */
export async function makeReport(
  context: Context,
  order: ReportOrder & { field?: string },
): Promise<FileValue> {
  const { run, document, user, subject, variables } = context;
  const { app, server, host } = run;
  const { format } = order;
  const report = reportNamed(run.typeOf(document), order.report);
  const { own, related, views } = viewersOf(context, order);
  const seen = seenBy(app, own, document, views);
  if (!seen) throw new Refusal('failed', `${context.place} runs for a user who cannot see this.`);

  const timezone = subject.timezone ?? run.timezone;
  const source = { ...seen, app, user, timezone, variables, now: host.now, person: host.person };
  const layout = await prepareReport(report, source, async (id) =>
    seenBy(app, related, await run.workspace.load(id)),
  );
  const { bytes, warnings, gaps } = await server.print(document.id, {
    layout,
    format,
    readPhoto: (file) => readFile(context, file),
  });
  if (gaps.length > 0) {
    const message = `"${layout.label}" would lack a picture that is too large, or not JPEG or PNG.`;
    throw new Refusal('failed', message, { detail: `Replace ${gaps.join(', ')}.` });
  }
  // A warning can tell of the values, so it is in the file and only hinted at here (G6).
  for (const warning of warnings) run.trace?.note(layout.label, warning);
  if (warnings.length > 0) {
    const message = `Some text in "${layout.label}" could not be printed right. Its last page says which.`;
    run.messages.push({ kind: 'notification', level: 'warning', message });
  }
  const described = { name: fileNameOf(layout.title, format), type: FORMATS[format].type };
  return storeFile(context, bytes, described);
}

/** Whose rights bound the document itself, and whose the documents that it refers to. */
function viewersOf(
  { run, document, user, subject: { authority } }: Context,
  { view, field }: ReportOrder & { field?: string },
): { own: User[]; related: User[]; views: Readers['views'] } {
  const own = [...(authority ? [authority] : []), ...(view === 'user' ? [user] : [])];
  if (view !== 'readers') return { own, related: own, views: [] };
  const userNamed = (username: string): User | undefined => run.server.user(username);
  const { users, views } = readersOf(run.app, document, field, userNamed);
  return { own, related: [...own, ...users], views };
}
