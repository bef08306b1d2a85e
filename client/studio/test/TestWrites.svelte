<!-- @component What would have happened to each document. -->
<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import type { Document } from '#shared/model/document';
  import type { TestWrite } from '#shared/model/test-run';
  import { rowsOf } from '../../field/changes';
  import ChangeTable from '../../field/ChangeTable.svelte';
  import { titleOf, type Directory } from '../../field/format';
  import StatusBadge from '../../field/StatusBadge.svelte';
  import { MOCK_ID, type Test } from './test.svelte';

  const FATES = /* text */ { create: 'created', update: 'changed', delete: 'deleted' };

  let { test, writes }: { test: Test; writes: readonly TestWrite[] } = $props();
  const { live } = $derived(test);
  const { app } = $derived(test.studio.review);
  const mock = $derived({ type: test.type?.name, fields: test.values } as Document);
  const directory: Directory = $derived({
    app,
    people: live.current.people,
    document: (id) => (id === MOCK_ID ? mock : live.current.document(id)),
  });
</script>

{#each writes as { id, type: name, kind, status, changes, comments } (id)}
  {const type = $derived(app.types.get(name))}
  {const document = $derived(live.current.document(id))}
  <div>
    <p><strong>{document ? titleOf(directory, document) : type?.label}</strong> is {FATES[kind]}</p>
    {#if status && type}
      <p class="cluster">
        {#if status.old}
          <StatusBadge {type} status={status.old} />
          <ArrowRight size={16} role="img" aria-label="to" />
        {/if}
        <StatusBadge {type} status={status.new} />
      </p>
    {/if}
    {#if changes.length > 0}
      <ChangeTable rows={rowsOf(directory, type, changes)} before="Before" after="After" />
    {/if}
    {#each comments as comment, index (index)}<p class="small">Comment: {comment}</p>{/each}
  </div>
{:else}
  <p class="soft">No document would change.</p>
{/each}

<style>
  p + p {
    margin-top: var(--space-1);
  }
</style>
