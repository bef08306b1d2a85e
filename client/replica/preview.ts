import type { Preview } from '#shared/engine/preview';
import type { Device } from './device';
import type { Drafts, Subject } from './drafts';
import { loadPreview } from './engine';

/** The form for a document, with its draft. */
export async function previewOf(drafts: Drafts, subject: Subject): Promise<Preview | undefined> {
  const preview = await loadPreview();
  const { mirror, prediction, now } = drafts.device;
  const { fields, base } = drafts.get(subject.document) ?? {};
  const host = prediction.host(new Date(now()).toISOString());
  return preview({ ...subject, fields, base }, mirror.user, host);
}

/** Changes with all that a preview depends on, apart from its draft. */
export function previewKeyOf({ mirror, borrowed, now }: Device): string {
  const { device, revision } = mirror.progress;
  const minute = Math.floor(now() / 60_000);
  return [device, revision, mirror.outbox.at(-1)?.position, borrowed.revision, minute].join();
}
