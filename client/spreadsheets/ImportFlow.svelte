<!-- @component From choosing a spreadsheet, through its preview, to what came of it. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import type { ImportOptions } from '#shared/model/import';
  import FileField from '../ui/FileField.svelte';
  import { ImportJob } from './import-job.svelte';
  import ImportPreview from './ImportPreview.svelte';
  import ImportResult from './ImportResult.svelte';

  interface Props {
    /** Without it, the rows are users. */
    type?: string;
    /** A key that is not the user's to choose. */
    fixedKey?: string;
    /** Takes the file and how to read it, where something else is to do the import. */
    onsubmit?: (file: File, options: ImportOptions) => Promise<void>;
  }

  let { type, fixedKey, onsubmit }: Props = $props();
  let job = $state.raw<ImportJob>();
  const help = $derived(
    type
      ? 'XLSX or CSV, with a row of headings. You see a preview before anything is written.'
      : 'XLSX or CSV, with the headings Username, Name, Email, Groups and, if you like, Password.',
  );

  function choose(file: File | undefined): void {
    job?.close();
    job = file && new ImportJob(file, type, fixedKey);
  }

  onDestroy(() => job?.close());
</script>

{#if job?.isWriting}
  <ImportResult {job} onagain={() => choose(undefined)} />
{:else}
  <FileField
    label="Spreadsheet"
    help={job ? undefined : help}
    accept=".xlsx,.xlsm,.csv,.tsv,.txt,text/csv"
    bind:file={() => job?.file, choose}
  />
  {#if job}
    {const current = $derived(job)}
    <ImportPreview
      {job}
      hasKeyChoice={type !== undefined && fixedKey === undefined}
      onimport={() => (onsubmit ? onsubmit(current.file, current.settled) : current.start())}
    />
  {/if}
{/if}
