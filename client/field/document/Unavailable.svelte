<!-- @component A document that the device does not hold: it is fetched, or the reason is given. -->
<script lang="ts">
  import CloudOff from '@lucide/svelte/icons/cloud-off';
  import FileQuestion from '@lucide/svelte/icons/file-question-mark';
  import { untrack } from 'svelte';
  import { notFound } from '#shared/engine/execute';
  import type { DocumentType } from '#shared/model/app';
  import { translate } from '../../language/translate.svelte';
  import type { Replica } from '../../replica/replica';
  import { NoConnection } from '../../session/api';
  import Button from '../../ui/Button.svelte';
  import Empty from '../../ui/Empty.svelte';
  import Loading from '../../ui/Loading.svelte';
  import Downloading from '../Downloading.svelte';
  import { fetchDocument } from '../server-documents';
  import type { Editor } from './editor.svelte';

  let { type, editor }: { type: DocumentType; editor: Editor<Replica> } = $props();
  const { live } = $derived(editor);
  const id = untrack(() => editor.subject().document);
  const isComplete = $derived(live.current.holdsAll(type.name));
  const connection = $derived(live.current.connection);
  const fetching = $derived(connection && !isComplete ? borrow() : undefined);

  async function borrow(): Promise<void> {
    live.untracked.borrow(await fetchDocument(type.name, id));
  }
</script>

{#snippet missing()}
  <Empty
    icon={FileQuestion}
    title="Not available"
    text={translate(editor.refusal?.message ?? notFound(type).message)}
  >
    {#if live.current.syncState(id) === 'attention'}
      <Button variant="primary" href="/inbox">See your work in the inbox</Button>
    {/if}
  </Empty>
{/snippet}

{#if !live.current.isFilled}
  <Downloading />
{:else}
  {#await fetching}
    <Loading />
  {:then}
    {@render missing()}
  {:catch error}
    {#if error instanceof NoConnection}
      <Empty icon={CloudOff} title="Not on this device" text="It opens here once you are online." />
    {:else}
      {@render missing()}
    {/if}
  {/await}
{/if}
