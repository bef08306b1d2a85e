<script lang="ts">
  import { untrack } from 'svelte';
  import { isDerived } from '#shared/fields/field';
  import type { DocumentType } from '#shared/model/app';
  import { formatCount } from '../field/format';
  import { session } from '../session/session.svelte';
  import Banner from '../ui/Banner.svelte';
  import Form from '../ui/Form.svelte';
  import Labelled from '../ui/Labelled.svelte';
  import FileField from './FileField.svelte';

  interface Result {
    readonly created: number;
    readonly updated: number;
    readonly unchanged: number;
    readonly refused: readonly { row: number; message: string }[];
    readonly moreRefused?: number;
    readonly ignored: readonly string[];
  }

  const MOST_ROWS_SHOWN = 200;

  let { type }: { type: DocumentType } = $props();
  const fields = $derived([...type.fields.values()].filter((field) => !field.columns));
  const keys = $derived(fields.filter((it) => ['text', 'integer', 'sequence'].includes(it.type)));
  const columns = $derived(fields.filter((it) => !isDerived(it)).map(({ label }) => label));
  let key = $state(untrack(() => keys.find((field) => field.unique)?.name ?? ''));
  let file = $state.raw<File>();
  let result = $state.raw<Result>();

  async function send(): Promise<void> {
    result = undefined;
    const path = `/import/${type.name}${key ? `?key=${key}` : ''}`;
    result = await session.request<Result>(path, { method: 'POST', body: file });
  }
</script>

<Form submit="Import" onsubmit={send}>
  <FileField
    label="CSV file"
    help="Its first row names the columns: {columns.join(', ')}."
    accept=".csv,.tsv,.txt,text/csv"
    bind:file
  />
  <Labelled label="Match rows by" help="A row that matches a document updates it.">
    {#snippet children(control)}
      <select {...control} bind:value={key}>
        <option value="">Nothing: every row is new</option>
        {#each keys as { name, label } (name)}<option value={name}>{label}</option>{/each}
      </select>
    {/snippet}
  </Labelled>
</Form>

{#if result}
  {const refused = $derived(result.refused.length + (result.moreRefused ?? 0))}
  {const shown = $derived(result.refused.slice(0, MOST_ROWS_SHOWN))}
  <Banner tone={refused > 0 ? 'amber' : 'green'}>
    {formatCount(result.created)} created, {formatCount(result.updated)} updated,
    {formatCount(result.unchanged)} unchanged, {formatCount(refused)} refused.
    {#if result.ignored.length > 0}<p>Columns left out: {result.ignored.join(', ')}.</p>{/if}
  </Banner>
  {#if refused > 0}
    <table>
      <thead><tr><th scope="col">Row</th><th scope="col">Why it was refused</th></tr></thead>
      <tbody>
        {#each shown as { row, message }, index (index)}
          <tr><th scope="row">{row}</th><td>{message}</td></tr>
        {/each}
      </tbody>
    </table>
    {#if refused > shown.length}
      <p class="soft">And {formatCount(refused - shown.length, 'more row')}.</p>
    {/if}
  {/if}
{/if}
