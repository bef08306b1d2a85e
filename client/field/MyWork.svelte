<script lang="ts">
  import Blocks from '@lucide/svelte/icons/blocks';
  import Coffee from '@lucide/svelte/icons/coffee';
  import { formatCount } from '../language/format';
  import { locale, plural } from '../language/language';
  import { useReplica } from '../session/live-replica.svelte';
  import { documentPath, listPath } from '../session/navigation';
  import Banner from '../ui/Banner.svelte';
  import Button from '../ui/Button.svelte';
  import Empty from '../ui/Empty.svelte';
  import Page from '../ui/Page.svelte';
  import Downloading from './Downloading.svelte';
  import { titleOf } from './format';
  import DocumentRow from './list/DocumentRow.svelte';
  import Overview from './Overview.svelte';
  import SyncMark from './SyncMark.svelte';
  import { workOf } from './work';

  const MAX_SHOWN = 25;
  const today = new Date().toLocaleDateString(locale, { dateStyle: 'full' });

  const live = useReplica();
  const work = $derived(workOf(live.paced, MAX_SHOWN));
  const newDrafts = $derived(live.current.drafts.filter((draft) => draft.isNew));
  const attention = $derived(live.current.inbox.length);
  const isPartial = $derived(
    [...live.current.app.types.values()].some(
      (type) => type.actions.size > 0 && !live.current.holdsAll(type.name),
    ),
  );
</script>

<Page title="My work">
  {#snippet subtitle()}
    {live.current.user.displayName} · {today}
    {#if live.current.isFilled}
      {#await import('../devices/NotReady.svelte').catch(console.warn) then loaded}
        {#if loaded}<loaded.default />{/if}
      {/await}
    {/if}
  {/snippet}

  {#if attention > 0}
    <Banner tone="amber">
      {plural(attention, '# change needs your attention.', '# changes need your attention.')}
      {#snippet actions()}<Button href="/inbox">Review</Button>{/snippet}
    </Banner>
  {/if}

  {#if newDrafts.length > 0}
    <h2>Started, not yet saved</h2>
    <div class="card ruled">
      {#each newDrafts as draft (draft.document)}
        <a class="cluster spread draft" href={documentPath(draft.type, draft.document)}>
          {titleOf(live.current, draft)}<SyncMark id={draft.document} />
        </a>
      {/each}
    </div>
  {/if}

  {#each work as { type, count, first } (type.name)}
    <h2>{type.pluralLabel} <span class="soft">{formatCount(count)}</span></h2>
    <ul class="card ruled">
      {#each first as document (document.id)}
        <li><DocumentRow {type} {document} /></li>
      {/each}
    </ul>
    {#if count > first.length}
      <Button href="{listPath(type.name)}?mine=true">Show all</Button>
    {/if}
  {:else}
    {#if !live.current.isFilled}
      <Downloading />
    {:else if live.current.app.types.size === 0}
      <Empty icon={Blocks} title="No app yet" text="Work shows up here once an admin adds an app.">
        {#if live.current.user.admin}
          <Button variant="primary" href="/studio">Build an app</Button>
          <Button href="/admin?tab=app">Use a sample or a file</Button>
        {/if}
      </Empty>
    {:else if newDrafts.length === 0}
      <div class="card">
        <Empty
          icon={Coffee}
          title="Nothing is waiting for you"
          text="Documents show up here when it is your turn to act on them."
        />
      </div>
    {/if}
  {/each}

  {#if live.current.isFilled && live.current.app.types.size > 0}
    {#if isPartial}
      <Banner tone="blue">
        This device keeps only some documents, so there may be more work. A list can search the
        server.
      </Banner>
    {/if}
    <h2>On this device</h2>
    <Overview />
  {/if}
</Page>

<style>
  h2 {
    margin-block: var(--space-2) calc(-1 * var(--space-2));
  }
  h2 span {
    margin-left: var(--space-1);
    font-weight: 400;
  }
  ul {
    overflow: hidden;
  }
  .draft {
    padding: var(--space-4);
    color: inherit;
    font-weight: 650;
    text-decoration: none;
  }
</style>
