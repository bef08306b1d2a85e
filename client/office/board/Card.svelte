<script lang="ts">
  import GripVertical from '@lucide/svelte/icons/grip-vertical';
  import type { DocumentType } from '#shared/model/app';
  import type { Document } from '#shared/model/document';
  import { formatFields, listFields, titleOf } from '../../field/format';
  import SyncMark from '../../field/SyncMark.svelte';
  import { useReplica } from '../../session/live-replica.svelte';
  import { documentPath } from '../../session/navigation';
  import Button from '../../ui/Button.svelte';

  interface Props {
    type: DocumentType;
    document: Document;
    isLifted: boolean;
    onpress: (event: PointerEvent) => void;
    onmenu: () => void;
  }

  let { type, document, isLifted, onpress, onmenu }: Props = $props();
  const live = useReplica();
  const title = $derived(titleOf(live.paced, document));
</script>

<div class={['card', { lifted: isLifted }]}>
  <!-- A finger on the text scrolls the column, so it drags by the grip alone. -->
  <a
    href={documentPath(type.name, document.id)}
    draggable="false"
    onpointerdown={(event) => event.pointerType === 'mouse' && onpress(event)}
  >
    <strong>{title}</strong>
    <span class="small soft">{formatFields(live.paced, listFields(type), document)}</span>
    {#if live.current.syncState(document.id) !== 'received'}<SyncMark id={document.id} />{/if}
  </a>
  <Button
    variant="quiet"
    icon={GripVertical}
    aria-label="Move {title}"
    aria-haspopup="dialog"
    style="touch-action: none; cursor: grab"
    onpointerdown={onpress}
    onclick={onmenu}
  />
</div>

<style>
  .card {
    display: flex;
    border-radius: var(--radius);
    user-select: none;
  }
  .lifted {
    border: 1px dashed var(--edge);
    background: none;
  }
  a {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    padding: var(--space-3) 0 var(--space-3) var(--space-3);
    color: inherit;
    outline-offset: -3px;
    text-decoration: none;
  }
  strong {
    font-weight: 650;
    line-height: 1.25;
  }
</style>
