import type { Tally } from '#shared/model/import';
import { formatCount } from '../field/format';

export function tallyText({ created, updated, unchanged, ...tally }: Tally): string {
  const refused = tally.refused.length + (tally.moreRefused ?? 0);
  const counts = Object.entries({ created, updated, unchanged, refused });
  return `${counts.map(([word, count]) => `${formatCount(count)} ${word}`).join(', ')}.`;
}
