<!-- @component The deletions that a crawl has left for an admin to decide. -->
<script lang="ts">
  import type { HeldDeletions, MissingItem } from '#shared/model/crawl';
  import { formatCount, formatMoment } from '../../language/format';
  import { plural } from '../../language/language';
  import { session } from '../../session/session.svelte';
  import { attempt } from '../../ui/attempt';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import { notices } from '../../ui/notices.svelte';
  import ItemTable from './ItemTable.svelte';
  import Paged from './Paged.svelte';

  let { name, held }: { name: string; held: HeldDeletions } = $props();
  const path = $derived(`/sources/${name}/deletions`);
  const missing = $derived(formatCount(held.count));
  const known = $derived(formatCount(held.known));

  function decide(verb: 'approve' | 'reject', crawl: string): Promise<void> {
    return attempt(() => session.request(`${path}/${verb}`, { method: 'POST', body: { crawl } }));
  }

  async function approve(): Promise<void> {
    const { crawl, count } = held;
    const isSure = await notices.confirm({
      title: plural(count, 'Delete # item?', 'Delete # items?'),
      message:
        'Each goes through its pipelines as a deletion, so what was published of it is removed.',
      yes: 'Delete',
      danger: true,
    });
    if (isSure) await decide('approve', crawl);
  }
</script>

<section class="card padded stack" aria-label="Deletions that wait">
  <h2>Deletions that wait</h2>
  <Banner tone="amber">
    <p>
      The crawl of {formatMoment(held.at)} did not find {missing} of the {known} known items.
    </p>
    {#if held.reason === 'too_many'}
      <p>That is over the deletion limit, so nothing has been deleted.</p>
    {:else}
      <p>It also found items without a key, which may be these, so nothing has been deleted.</p>
    {/if}
  </Banner>
  <Paged {path}>
    {#snippet children({ items }: { items: MissingItem[]; next: string | null })}
      <ItemTable label="Missing items" {items} />
    {/snippet}
  </Paged>
  <div class="cluster">
    <Button variant="danger" onclick={approve}>Approve</Button>
    <Button onclick={() => decide('reject', held.crawl)}>Reject</Button>
    <p class="small soft">Rejecting keeps them. A later crawl that still misses them asks again.</p>
  </div>
</section>
