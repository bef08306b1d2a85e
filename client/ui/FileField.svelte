<script lang="ts">
  import Labelled from './Labelled.svelte';

  interface Props {
    label: string;
    help?: string;
    accept: string;
    file: File | undefined;
  }

  let { label, help, accept, file = $bindable() }: Props = $props();
</script>

<Labelled {label} {help}>
  {#snippet children(control)}
    <!-- Emptied first, so that picking a corrected file of the same name reads it afresh. -->
    <input
      {...control}
      type="file"
      required
      {accept}
      onclick={(event) => (event.currentTarget.value = '')}
      onchange={(event) => (file = event.currentTarget.files?.[0])}
    />
  {/snippet}
</Labelled>
