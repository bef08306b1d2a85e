<script lang="ts">
  import type { ActionOffer } from '#shared/engine/offers';
  import type { Action, DocumentType } from '#shared/model/app';
  import StatusBadge from '../../field/StatusBadge.svelte';
  import { explain } from '../../language/translate.svelte';
  import { documentPath } from '../../session/navigation';
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import type { Taken } from './mover';

  interface Props {
    type: DocumentType;
    taken: Taken;
    offers: readonly ActionOffer[];
    onpick: (action: Action) => void;
    onclose: () => void;
  }

  let { type, taken, offers, onpick, onclose }: Props = $props();
  const id = $props.id();
</script>

<Dialog title="Move {taken.title}" {onclose}>
  {#each offers as { action, problem } (action.name)}
    <div class="cluster">
      <Button
        disabled={problem !== undefined}
        aria-describedby="{id}-{action.name}"
        onclick={() => onpick(action)}
      >
        {action.label}
      </Button>
      <p id="{id}-{action.name}" class="soft">
        to <StatusBadge {type} status={action.to ?? ''} />
        {#if problem}<span class="small">{explain(problem)}</span>{/if}
      </p>
    </div>
  {:else}
    <p class="soft">No action moves it on from this status.</p>
  {/each}
  <a href={documentPath(type.name, taken.document.id)}>Open the form</a>
</Dialog>

<style>
  .cluster p {
    flex: 1 1 8rem;
  }
  span {
    display: block;
  }
</style>
