<!-- @component The items of a source that have failed, and have not succeeded since. -->
<script lang="ts">
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import type { FailedItem, SourceState } from '#shared/model/crawl';
  import { ITEM_ACTION_LABELS } from '../../admin/runs/crawl-words';
  import TraceView from '../../admin/runs/TraceView.svelte';
  import ValueTable from '../../admin/runs/ValueTable.svelte';
  import { formatMoment } from '../../language/format';
  import { plural } from '../../language/language';
  import { explain } from '../../language/translate.svelte';
  import { session } from '../../session/session.svelte';
  import { attempt } from '../../ui/attempt';
  import Button from '../../ui/Button.svelte';
  import Disclosure from '../../ui/Disclosure.svelte';
  import Paged from './Paged.svelte';

  let { source }: { source: SourceState } = $props();
  const path = $derived(`/sources/${source.name}/failures`);
  const version = $derived([source.failures, source.crawl?.finishedAt].join());
  const isBusy = $derived(!!source.crawl && !source.crawl.finishedAt);

  function retry(keys?: string[]): Promise<void> {
    return attempt(() => session.request(`${path}/retry`, { method: 'POST', body: { keys } }));
  }
</script>

<section class="card padded stack" aria-label="Failed items">
  <Paged {path} {version}>
    {#snippet children({ failures }: { failures: FailedItem[]; next: string | null })}
      <div class="cluster spread">
        <h2>{plural(source.failures, '# failed item', '# failed items')}</h2>
        <!-- An item that reached no rule has to be mended at its source. Those are listed last. -->
        {#if failures.some(({ action }) => action)}
          <Button icon={RotateCw} disabled={isBusy} onclick={() => retry()}>Retry all</Button>
        {/if}
      </div>
      <ul class="ruled">
        {#each failures as { id, key, action, item, problem, trace, at } (id)}
          <li>
            <div class="cluster">
              <div class="what">
                <strong>{key ?? 'No key'}</strong>
                <span class="small soft">
                  {action ? ITEM_ACTION_LABELS[action] : 'Reached no rule'} · {formatMoment(at)}
                </span>
                <p class="cause">{explain(problem)}</p>
              </div>
              {#if key !== null && action}
                <Button aria-label="Retry {key}" disabled={isBusy} onclick={() => retry([key])}>
                  Retry
                </Button>
              {/if}
            </div>
            <Disclosure label="Item"><ValueTable values={item} /></Disclosure>
            {#if trace}<Disclosure label="Trace"><TraceView {trace} /></Disclosure>{/if}
          </li>
        {/each}
      </ul>
    {/snippet}
  </Paged>
</section>

<style>
  li {
    padding-block: var(--space-2);
  }
  .what {
    flex: 1 1 14rem;
    min-width: 0;
  }
  .cause {
    color: var(--red);
  }
</style>
