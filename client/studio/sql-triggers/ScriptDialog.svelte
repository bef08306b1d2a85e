<script lang="ts">
  import type { JsonObject } from '#shared/draft/cells';
  import { translate } from '../../language/translate.svelte';
  import { session } from '../../session/session.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Loading from '../../ui/Loading.svelte';

  interface Props {
    connection: JsonObject | undefined;
    trigger: JsonObject | undefined;
    onclose: () => void;
  }

  let { connection, trigger, onclose }: Props = $props();
  const reading = $derived(
    session.request<{ statements: string[] }>('/connections/preview', {
      method: 'POST',
      body: { connection, trigger },
    }),
  );
</script>

<Dialog title="The SQL of this trigger" {onclose} --dialog-width="56rem">
  <p class="soft">Publishing a new or changed trigger runs this in the other database.</p>
  {#await reading}
    <Loading />
  {:then { statements }}
    <pre class="small">{statements.map((statement) => `${statement};`).join('\n\n')}</pre>
  {:catch error}
    <Banner tone="red">{translate(error.message)}</Banner>
  {/await}
</Dialog>

<style>
  pre {
    padding: var(--space-3);
    border-radius: var(--radius);
    background: var(--sunken);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
