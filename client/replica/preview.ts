import type { ActionOffer } from '#shared/engine/offers';
import type { Preview } from '#shared/engine/preview';
import type { Action } from '#shared/model/app';
import type { Device } from './device';
import type { Drafts, Subject } from './drafts';
import { loadPreview } from './engine';

/** The form for a document, with its draft. */
export async function previewOf(drafts: Drafts, subject: Subject): Promise<Preview | undefined> {
  const preview = await loadPreview();
  const { mirror, prediction, now } = drafts.device;
  const { fields, base } = drafts.get(subject.document) ?? {};
  const host = prediction.host(new Date(now()).toISOString());
  const shown = await preview({ ...subject, fields, base }, mirror.user, host);
  if (!shown || !prediction.undecided.has(subject.document)) return shown;

  // The status does not move until the server has spoken, so the button would invite a second tap.
  const last = mirror.outbox.findLast(
    ({ command: it }) => it.document === subject.document && it.action,
  );
  const isSent = ({ name, to }: Action): boolean =>
    name === last?.command.action && !!to && to !== shown.document.status;
  const offers = shown.offers.map((it) => (isSent(it.action) ? waiting(it.action) : it));
  return { ...shown, offers };
}

function waiting(action: Action): ActionOffer {
  const message = `${action.label} waits for the server.`;
  return { action, problem: { code: 'waiting', message } };
}

/** Changes with all that a preview depends on, apart from its draft. */
export function previewKeyOf({ mirror, borrowed, now }: Device): string {
  const { device, revision } = mirror.progress;
  const minute = Math.floor(now() / 60_000);
  return [device, revision, mirror.outbox.at(-1)?.position, borrowed.revision, minute].join();
}
