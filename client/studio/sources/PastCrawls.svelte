<script lang="ts">
  import type { RunSummary } from '#shared/model/run';
  import { crawlName } from '#shared/model/task';
  import RunBadge from '../../admin/runs/RunBadge.svelte';
  import { describeProgress, timeTaken } from '../../admin/runs/words';
  import { formatMoment } from '../../language/format';
  import { translate } from '../../language/translate.svelte';
  import Followed from '../../session/Followed.svelte';
  import { adminPath } from '../../session/navigation';
  import Button from '../../ui/Button.svelte';
  import Row from '../../ui/Row.svelte';

  let { name }: { name: string } = $props();
  const filter = $derived({ name: crawlName(name) });

  function detailOf(run: RunSummary): string {
    const outcome =
      translate(run.error?.message) ?? (run.progress && describeProgress(run.progress));
    return [outcome, timeTaken(run)].filter(Boolean).join(' · ');
  }
</script>

<section class="card padded" aria-label="Past crawls">
  <div class="cluster spread">
    <h2>Past crawls</h2>
    <Button variant="quiet" href={adminPath('queue', filter)}>See all</Button>
  </div>
  <Followed path="/runs?{new URLSearchParams({ ...filter, limit: '10' })}">
    {#snippet children({ runs }: { runs: RunSummary[]; asOf: number })}
      <ol class="ruled">
        {#each runs as run (run.id)}
          <Row title={formatMoment(run.createdAt)} detail={detailOf(run)}>
            <RunBadge {run} />
            <Button variant="quiet" href={adminPath('queue', { run: run.id })}>Details</Button>
          </Row>
        {/each}
      </ol>
    {/snippet}
  </Followed>
</section>
