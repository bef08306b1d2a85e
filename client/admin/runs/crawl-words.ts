import type { ItemAction } from '#shared/model/job';
import type { CrawlProgress } from '#shared/model/run';
import type { CrawlTask } from '#shared/model/task';
import { formatCount } from '../../language/format';

export const ITEM_ACTION_LABELS: Record<ItemAction, string> = {
  add: 'New',
  update: 'Changed',
  delete: 'Gone',
  unchanged: 'Unchanged',
};

export const MODE_LABELS: Record<CrawlTask['mode'], string> = {
  incremental: 'Incremental crawl',
  full: 'Full crawl',
  failures: 'Retry of failed items',
  deletions: 'Approved deletions',
};

export const PHASE_LABELS: Record<CrawlProgress['phase'], string> = {
  starting: 'Starting',
  listing: 'Reading items',
  deleting: 'Deleting what is gone',
  ending: 'Finishing',
  ended: 'Finished',
};

export function listedBy({ added, updated, unchanged, excluded, failed }: CrawlProgress): number {
  return added + updated + unchanged + excluded + failed;
}

export function describeCrawl(crawl: CrawlProgress): string {
  const { added, updated, unchanged, excluded, deleted, failed, held } = crawl;
  const counts = [
    added > 0 && `${formatCount(added)} added`,
    updated > 0 && `${formatCount(updated)} updated`,
    unchanged > 0 && `${formatCount(unchanged)} unchanged`,
    excluded > 0 && `${formatCount(excluded)} left out`,
    deleted > 0 && `${formatCount(deleted)} deleted`,
    failed > 0 && `${formatCount(failed)} failed`,
    held > 0 && `${formatCount(held)} held for approval`,
  ];
  const none = crawl.phase === 'ended' ? 'No items' : 'No items so far';
  return counts.filter(Boolean).join(', ') || none;
}
