<!-- @component One file: its thumbnail or name, and a word if it is not yet on both sides. -->
<script lang="ts">
  import CloudOff from '@lucide/svelte/icons/cloud-off';
  import FileText from '@lucide/svelte/icons/file-text';
  import Hourglass from '@lucide/svelte/icons/hourglass';
  import Image from '@lucide/svelte/icons/image';
  import type { FileValue } from '#shared/files/file';
  import { useFormSource } from '../../session/form-source';
  import { isImage, Sighting, STATE_LABELS } from './sighting.svelte';
  import { uploadOf } from './wording';

  let { file, onopen }: { file: FileValue; onopen: () => void } = $props();
  const live = useFormSource();
  let isNear = $state(false);
  const sighting = new Sighting(() => (isNear ? file : undefined), 'thumbnail');
  const upload = $derived(uploadOf(live.current, file));
  const note = $derived(upload?.label ?? STATE_LABELS[sighting.state]);
  const Glyph = $derived.by(() => {
    if (sighting.state === 'pending') return Hourglass;
    if (sighting.state === 'away') return CloudOff;
    return isImage(file) ? Image : FileText;
  });

  /** A long history downloads only what is scrolled to. */
  function watch(element: HTMLElement): () => void {
    const observer = new IntersectionObserver((entries) => {
      isNear ||= entries.some((entry) => entry.isIntersecting);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }
</script>

<button
  type="button"
  class={{ named: !isImage(file) }}
  title={file.name}
  onclick={onopen}
  {@attach watch}
>
  {#if sighting.url}
    <img src={sighting.url} alt={file.name} />
  {:else}
    <span class="name soft"><Glyph size={22} /><span class="truncate">{file.name}</span></span>
  {/if}
  {#if note}<span class="note" data-tone={upload?.reason ? 'red' : 'amber'}>{note}</span>{/if}
</button>

<style>
  button {
    display: flex;
    flex-direction: column;
    width: var(--tile-width, 6.5rem);
    height: 6.5rem;
    overflow: hidden;
    border: var(--border);
    border-radius: var(--radius);
    background: var(--sunken);
    font-size: 0.8125rem;
  }
  .named {
    width: 13.5rem;
    height: 5rem;
  }
  img {
    flex: 1;
    width: 100%;
    min-height: 0;
    background: #fff;
    object-fit: var(--tile-fit, cover);
  }
  .name {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    justify-items: center;
    gap: var(--space-1);
    width: 100%;
    padding: 0 var(--space-2);
  }
  .truncate {
    max-width: 100%;
  }
  .note {
    width: 100%;
    padding: 0.125rem;
    background: var(--wash);
    color: var(--tone);
    font-weight: 650;
    line-height: 1.2;
  }
</style>
