import { sameValue } from '#shared/model/change';
import type { Message, ReportMessage, Verdict } from '#shared/model/command';
import type { Question } from '#shared/model/problem';
import type { Replica } from '../replica/replica';
import type { Sent } from '../replica/send';
import { documentPath, type Navigation } from '../session/navigation';
import { attempt } from '../ui/attempt';
import { notices } from '../ui/notices.svelte';

const NO_ROOM = 'This device could not store that. Free some space, then try again.';

/** What this tab has already shown for each of its commands that has no verdict yet. */
const predicted = new Map<string, readonly Message[]>();

export function announcePrediction(
  { command, messages }: Sent,
  navigation: Navigation,
  replica: Replica,
): void {
  if (command) predicted.set(command, messages);
  for (const message of messages) {
    if (message.kind === 'notification') notices.tell(message.level, message.message);
    else if (message.kind === 'report') void attempt(() => renderPdf(replica, message));
    else if (message.url.startsWith('/')) goTo(message.url, navigation);
    else window.open(message.url, '_blank', 'noreferrer');
  }
}

async function renderPdf(replica: Replica, message: ReportMessage): Promise<void> {
  const { downloadReport } = await import('../reports/download');
  await downloadReport(replica, message, 'pdf');
}

function goTo(url: string, navigation: Navigation): void {
  const { pathname, search, hash } = new URL(url, location.origin);
  navigation.navigate(pathname, { search, hash });
}

/** A verdict may come days later, so an address in it is offered and not opened. */
export function announceVerdict({ command, problem, messages }: Verdict): void {
  const shown = predicted.get(command);
  predicted.delete(command);
  if (problem) notices.tell('warning', 'Some of your work needs attention. See your inbox.');
  if (!shown) return;
  for (const message of messages) {
    if (shown.some((other) => sameValue(other, message))) continue;
    if (message.kind === 'notification') notices.tell(message.level, message.message);
    else if (message.kind === 'report') {
      const href = `${documentPath(message.type, message.document)}?reports=open`;
      notices.tell('info', 'The action has a report for you.', { label: 'Open', href });
    } else {
      notices.tell('info', 'The action has a page for you.', { label: 'Open', href: message.url });
    }
  }
}

export function ask({ message }: Question, title: string): Promise<boolean> {
  return notices.confirm({ title, message, yes: 'Yes', no: 'No' });
}

export function announceStorageFailure(error: unknown): void {
  console.error(error);
  notices.tell('error', NO_ROOM);
}

/** How an earlier tap ended would read as the answer to the next. */
export function dismissEarlierAnswers(): void {
  for (const toast of notices.toasts) {
    if (toast.level === 'success' || toast.message === NO_ROOM) notices.dismiss(toast);
  }
}
