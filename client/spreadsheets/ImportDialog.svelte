<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import Dialog from '../ui/Dialog.svelte';
  import ImportFlow from './ImportFlow.svelte';

  interface Props extends ComponentProps<typeof ImportFlow> {
    title: string;
    onclose: () => void;
  }

  let { title, onclose, ...flow }: Props = $props();
</script>

<Dialog {title} {onclose} --dialog-width="54rem"><ImportFlow {...flow} /></Dialog>
