<!-- @component Saves what a list shows, or what is selected in it, as a spreadsheet. -->
<script lang="ts">
  import type { DocumentType } from '#shared/model/app';
  import type { Document } from '#shared/model/document';
  import { askedOfServer, sortSource } from '../field/list/filter-source';
  import type { ListView } from '../field/list/list-view.svelte';
  import { formatCount } from '../language/format';
  import { download } from '../session/download';
  import { useReplica } from '../session/live-replica.svelte';
  import Banner from '../ui/Banner.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Form from '../ui/Form.svelte';
  import Labelled from '../ui/Labelled.svelte';
  import Segmented from '../ui/Segmented.svelte';

  interface Props {
    type: DocumentType;
    view: ListView;
    shown: readonly Document[];
    isFromServer: boolean;
    onclose: () => void;
  }

  const FORMATS = [
    { name: 'xlsx', label: 'Excel' },
    { name: 'csv', label: 'CSV' },
  ];

  let { type, view, shown, isFromServer, onclose }: Props = $props();
  const live = useReplica();
  let format = $state('xlsx');
  const plural = $derived(type.pluralLabel.toLowerCase());
  const selected = $derived(shown.filter((document) => view.selection?.has(document)));
  const chosen = $derived(selected.length > 0 ? selected : shown);
  // Where the device holds them all, its own list is the truest account of what the user means.
  // So it is after a search here, which reads more of a document than the server's does.
  const reachesFurther = $derived(
    !live.current.holdsAll(type.name) &&
      (isFromServer || !view.query.trim()) &&
      !view.onlyMine &&
      (selected.length === 0 || view.selection?.isEverything),
  );
  const hasUnsent = $derived(
    [...live.current.outbox, ...live.current.drafts].some((it) => it.type === type.name),
  );

  async function save(): Promise<void> {
    const choice = reachesFurther
      ? { ...askedOfServer(type, view), sort: sortSource(type, view.order) }
      : { ids: chosen.map(({ id }) => id) };
    const call = { method: 'POST', body: { ...choice, format } } as const;
    await download(`/export/${type.name}`, `${type.pluralLabel}.${format}`, call);
    onclose();
  }
</script>

<Dialog title="Export {plural}" {onclose}>
  <Form submit="Export" onsubmit={save}>
    <p>
      {#if reachesFurther}
        All the {plural} that this list's filter selects on the server.
      {:else}
        {const count = $derived(formatCount(chosen.length, type.label.toLowerCase(), plural))}
        {selected.length > 0 ? `The ${count} that you selected.` : `The ${count} in this list.`}
      {/if}
      You can edit the file and import it again.
    </p>
    {#if hasUnsent}
      <Banner tone="amber">Changes that have not reached the server are not in the file.</Banner>
    {/if}
    <Labelled label="Format">
      {#snippet children(control)}
        <Segmented
          {control}
          options={FORMATS}
          value={format}
          onchange={(value) => (format = value ?? format)}
        />
      {/snippet}
    </Labelled>
  </Form>
</Dialog>
