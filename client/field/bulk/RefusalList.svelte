<!-- @component The documents that an action left alone, and why. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Document } from '#shared/model/document';
  import type { RefusedDocument } from '#shared/model/run';
  import { translate } from '../../language/translate.svelte';
  import DocumentLink from '../DocumentLink.svelte';
  import ShowMore from '../ShowMore.svelte';

  interface Props {
    type: string;
    refused: readonly RefusedDocument[];
    /** Gives titles to documents that the device does not hold. */
    seen?: ReadonlyMap<string, Document>;
    detail?: Snippet<[RefusedDocument]>;
  }

  let { type, refused, seen, detail }: Props = $props();
</script>

<ShowMore items={refused}>
  {#snippet children(shown)}
    <ul class="ruled" aria-label="Refused">
      {#each shown as refusal (refusal.id)}
        <li>
          <DocumentLink {type} id={refusal.id} known={seen?.get(refusal.id)} />
          <p class="soft">{translate(refusal.message)}</p>
          {@render detail?.(refusal)}
        </li>
      {/each}
    </ul>
  {/snippet}
</ShowMore>

<style>
  li {
    padding-block: var(--space-2);
  }
</style>
