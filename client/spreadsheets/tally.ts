import type { Tally } from '#shared/model/import';
import { formatCount } from '../language/format';

export function tallyText({ created, updated, unchanged, ...tally }: Tally): string {
  const refused = tally.refused.length + (tally.moreRefused ?? 0);
  return `${formatCount(created)} created, ${formatCount(updated)} updated, ${formatCount(unchanged)} unchanged, ${formatCount(refused)} refused.`;
}
