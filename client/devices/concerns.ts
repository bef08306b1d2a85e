import { NOTICEABLE_CLOCK_ERROR, type FleetDevice, type Unsent } from '#shared/model/device';
import { formatDuration } from '../language/format';
import { plural } from '../language/language';
import { ENOUGH_SPACE } from './facts';

const DAY = 24 * 60 * 60_000;
const LONG_SILENCE = 7 * DAY;

export interface Concern {
  readonly label: string;
  /** Work is at risk, or cannot arrive without someone's help. */
  readonly isUrgent: boolean;
}

/** What devices are measured against. */
export interface Standard {
  readonly now: string;
  readonly version: string;
}

export type Assessed = FleetDevice & { readonly concerns: readonly Concern[] };

/** Empty if there is none. */
export function formatUnsent(work: Unsent): string {
  const counts = [
    work.commands > 0 && plural(work.commands, '# change', '# changes'),
    work.drafts > 0 && plural(work.drafts, '# draft', '# drafts'),
    work.files > 0 && plural(work.files, '# file', '# files'),
  ];
  return counts.filter(Boolean).join(', ');
}

export function formatClock(error: number): string {
  if (Math.abs(error) <= NOTICEABLE_CLOCK_ERROR) return 'Right';
  return error > 0 ? `${formatDuration(error)} ahead` : `${formatDuration(error)} behind`;
}

function concernsOf(device: FleetDevice, { now, version }: Standard): Concern[] {
  const { report, isSignedIn, clockError, seenAt } = device;
  const hasWork = report !== null && formatUnsent(report) !== '';
  if (!isSignedIn) return hasWork ? [{ label: 'Work is stranded', isUrgent: true }] : [];

  const silence = Date.parse(now) - Date.parse(seenAt);
  const urgent = /* text keys */ {
    'Work is overdue': hasWork && silence > DAY,
    'Low on space': (report?.free ?? Infinity) < ENOUGH_SPACE,
  };
  const lesser = /* text keys */ {
    'Long silent': silence > LONG_SILENCE,
    'Risk of a wipe': report?.persistent === false,
    'Wrong clock': Math.abs(clockError) > NOTICEABLE_CLOCK_ERROR,
    'Other version': report !== null && report.version !== version,
  };
  return Object.entries({ ...urgent, ...lesser })
    .filter(([, applies]) => applies)
    .map(([label]) => ({ label, isUrgent: label in urgent }));
}

/** Those that need attention come first, and those that are merely signed out last. */
export function assess(devices: readonly FleetDevice[], standard: Standard): Assessed[] {
  const urgency = ({ concerns }: Assessed): number => concerns.filter((it) => it.isUrgent).length;
  return devices
    .map((device) => ({ ...device, concerns: concernsOf(device, standard) }))
    .sort(
      (a, b) =>
        urgency(b) - urgency(a) ||
        b.concerns.length - a.concerns.length ||
        Number(b.isSignedIn) - Number(a.isSignedIn),
    );
}
