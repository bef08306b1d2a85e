<!-- @component The documents that an action left alone, and why. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Document } from '#shared/model/document';
  import type { RefusedDocument } from '#shared/model/run';
  import { translate } from '../../language/translate.svelte';
  import Button from '../../ui/Button.svelte';
  import DocumentLink from '../DocumentLink.svelte';
  import { formatCount } from '../format';

  interface Props {
    type: string;
    refused: readonly RefusedDocument[];
    /** Gives titles to documents that the device does not hold. */
    seen?: ReadonlyMap<string, Document>;
    detail?: Snippet<[RefusedDocument]>;
  }

  const PAGE = 100;

  let { type, refused, seen, detail }: Props = $props();
  let limit = $state(PAGE);
</script>

<ul class="ruled" aria-label="Refused">
  {#each refused.slice(0, limit) as refusal (refusal.id)}
    <li>
      <DocumentLink {type} id={refusal.id} known={seen?.get(refusal.id)} />
      <p class="soft">{translate(refusal.message)}</p>
      {@render detail?.(refusal)}
    </li>
  {/each}
</ul>
{#if refused.length > limit}
  <Button onclick={() => (limit += PAGE)}>Show more of {formatCount(refused.length)}</Button>
{/if}

<style>
  li {
    padding-block: var(--space-2);
  }
</style>
