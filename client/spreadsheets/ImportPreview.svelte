<script lang="ts">
  import { countOf } from '#shared/model/import';
  import { formatCount } from '../language/format';
  import { translate } from '../language/translate.svelte';
  import { attempt } from '../ui/attempt';
  import Banner from '../ui/Banner.svelte';
  import Button from '../ui/Button.svelte';
  import Labelled from '../ui/Labelled.svelte';
  import Loading from '../ui/Loading.svelte';
  import ColumnTable from './ColumnTable.svelte';
  import type { ImportJob } from './import-job.svelte';
  import RefusedRows from './RefusedRows.svelte';

  interface Props {
    job: ImportJob;
    hasKeyChoice: boolean;
    onimport: () => Promise<void>;
  }

  let { job, hasKeyChoice, onimport }: Props = $props();
  let isBusy = $state(false);
  const { outline, pass } = $derived(job);
  const failure = $derived(job.failure ?? pass?.failure);
  const keys = $derived(
    outline?.fields.filter((it) => it.mayBeKey && outline.columns.includes(it.path)) ?? [],
  );
  const isSound = $derived(!job.isStale && pass?.state !== 'failed' && !!pass?.total);

  // Another sheet has other columns, so nothing that was said of this one holds for it.
  function chooseSheet(sheet: string): void {
    const key = hasKeyChoice ? undefined : job.options.key;
    const unsaid = { header: undefined, decimal: undefined, dateOrder: undefined };
    void job.change({ sheet, key, columns: undefined, ...unsaid });
  }

  function map(columns: string[]): void {
    const isKeyLost = hasKeyChoice && !!job.options.key && !columns.includes(job.options.key);
    void job.change({ columns, ...(isKeyLost && { key: undefined }) });
  }

  async function submit(): Promise<void> {
    isBusy = true;
    await attempt(onimport);
    isBusy = false;
  }
</script>

{#if failure}<Banner tone="red">{translate(failure)}</Banner>{/if}
{#if pass?.question}
  {const { name, message, answers } = $derived(pass.question)}
  <Banner tone="amber">
    <p>{translate(message)} Which is meant?</p>
    <div class="cluster answers">
      {#each answers as { value, label } (value)}
        <Button onclick={() => job.change({ [name]: value })}>{translate(label)}</Button>
      {/each}
    </div>
  </Banner>
{/if}

{#if outline}
  <div class="across">
    {#if outline.sheets.length > 1}
      <Labelled label="Sheet">
        {#snippet children(control)}
          <select {...control} bind:value={() => outline.sheet ?? '', chooseSheet}>
            {#each outline.sheets as sheet (sheet)}<option>{sheet}</option>{/each}
          </select>
        {/snippet}
      </Labelled>
    {/if}
    {#if hasKeyChoice}
      <Labelled
        label="Match rows by"
        help={outline.key
          ? 'A row that matches a document updates it.'
          : 'Importing this file a second time would add its rows again.'}
      >
        {#snippet children(control)}
          <select {...control} bind:value={() => outline.key, (key) => job.change({ key })}>
            <option value="">Nothing: every row is new</option>
            {#each keys as { path, label } (path)}<option value={path}>{label}</option>{/each}
          </select>
        {/snippet}
      </Labelled>
    {/if}
  </div>
  <ColumnTable
    {outline}
    columns={job.options.columns ?? outline.columns}
    sample={pass?.sample ?? []}
    onchange={map}
  />
{/if}

{#if pass?.total !== undefined && pass.state !== 'failed'}
  {const { created, updated, unchanged, refused, moreRefused = 0 } = $derived(pass.tally)}
  <RefusedRows tally={pass.tally} heading="Why it will be refused" />
  <div class="cluster spread verdict">
    <p role="status">
      {#if pass.total === 0}
        There are no rows below the headings.
      {:else}
        <strong>
          {formatCount(created)} to create, {formatCount(updated)} to update,
          {formatCount(unchanged)} unchanged, {formatCount(refused.length + moreRefused)} with errors.
        </strong>
      {/if}
      {#if pass.state === 'running'}
        Checked {formatCount(countOf(pass.tally))} of {formatCount(pass.total)}…
      {/if}
    </p>
    <Button variant="primary" disabled={!isSound || isBusy} onclick={submit}>Import</Button>
  </div>
{:else if !failure && !pass?.question}
  <Loading />
{/if}

<style>
  /* A wide sheet has more columns than a dialog has room for, and would push this out of sight. */
  :global(dialog) .verdict {
    position: sticky;
    bottom: calc(-1 * var(--space-5));
    padding-block: var(--space-3);
    border-top: var(--border);
    background: var(--surface);
  }
  .answers {
    margin-top: var(--space-2);
  }
  .across:not(:has(*)) {
    display: none;
  }
</style>
