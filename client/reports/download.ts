import { typeNamed } from '#shared/model/app';
import type { ReportMessage } from '#shared/model/command';
import { reportNamed } from '#shared/reports/catalogue';
import { fileNameOf, FORMATS, type Format } from '#shared/reports/formats';
import type { Layout } from '#shared/reports/layout';
import type { Replica } from '../replica/replica';
import { notices } from '../ui/notices.svelte';
import { saveFile } from '../ui/save-file';
import { jobFor, layOutOnDevice } from './prepare';
import { printOnDevice } from './press';

/** Prints the document as the device has it, unsent work included. */
export async function downloadReport(
  replica: Replica,
  wanted: Omit<ReportMessage, 'kind'>,
  format: Format,
): Promise<void> {
  const document = replica.document(wanted.document);
  if (!document) throw new Error('There is no report, since the document has left this device.');
  const report = reportNamed(typeNamed(replica.app, wanted.type), wanted.report);
  await downloadLayout(replica, await layOutOnDevice(replica, { report, document }), format);
}

export async function downloadLayout(
  replica: Replica,
  layout: Layout,
  format: Format,
): Promise<void> {
  const { bytes, warnings } = await printOnDevice(await jobFor(replica, layout, format));
  saveFile(new Blob([bytes], { type: FORMATS[format].type }), fileNameOf(layout.title, format));
  for (const warning of warnings) notices.tell('warning', warning);
}
