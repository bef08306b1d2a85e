<!-- @component Something read from the server, with its loading and error states. -->
<script lang="ts" module>
  /** What `bind:this` gives. */
  export interface Reloadable {
    reload(): Promise<void>;
  }
</script>

<script lang="ts" generics="Answer">
  import CloudOff from '@lucide/svelte/icons/cloud-off';
  import type { Snippet } from 'svelte';
  import { translate } from '../language/translate.svelte';
  import Button from '../ui/Button.svelte';
  import Empty from '../ui/Empty.svelte';
  import Loading from '../ui/Loading.svelte';
  import { poll } from './poll';
  import { session } from './session.svelte';

  interface Props {
    path: string;
    /** For what changes by itself: how often it is read again. */
    everyMs?: number;
    children: Snippet<[Answer]>;
  }

  let { path, everyMs, children }: Props = $props();
  let answer = $state.raw<Answer>();
  let failure = $state<string>();
  let readings = 0;

  $effect(() => void reload());
  $effect(() => (everyMs ? poll(reload, everyMs) : undefined));

  /** What was read before stays on the screen meanwhile. */
  export async function reload(): Promise<void> {
    const reading = (readings += 1);
    try {
      const next = await session.request<Answer>(path);
      if (reading !== readings) return;
      answer = next;
      failure = undefined;
    } catch (error) {
      if (reading === readings) failure = (error as Error).message;
    }
  }
</script>

{#if failure}
  <Empty icon={CloudOff} title="This could not be loaded" text={translate(failure)}>
    <Button onclick={reload}>Try again</Button>
  </Empty>
{:else if answer}
  {@render children(answer)}
{:else}
  <Loading />
{/if}
